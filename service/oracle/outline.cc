#include "service/oracle/outline.h"

#include <fmt/core.h>

#include <algorithm>

#include "generators/base/hash.h"
#include "generators/syntax/normal_form.h"

namespace fuzzd {
namespace {

uint64_t WordsIn(std::string_view text) {
  std::string letters;
  std::ranges::copy_if(text, std::back_inserter(letters),
                       [](char c) { return IsWordByte(c) && c != '_'; });
  return letters.empty() ? 0 : Hash64(Lower(letters));
}

}  // namespace

bool OutlineNode::IsSign() const {
  return is_leaf() && node().token && std::ranges::none_of(text(), [](char c) {
           return IsWordByte(c) || c == '"' || c == '\'';
         });
}

std::string OutlineNode::Brackets() const {
  if (children.size() < 3) return "";
  for (const std::string_view pair : {"()", "[]", "{}"}) {
    if (children.front()->IsSign(pair.substr(0, 1)) && children.back()->IsSign(pair.substr(1)))
      return std::string(pair);
  }
  return "";
}

std::string OutlineNode::Name() const {
  constexpr size_t kLongestKeyword = 24;
  const bool by_text = IsKeywordOrSign() && text().size() <= kLongestKeyword && !HasNewline(text());
  return fmt::format("`{}`", by_text ? text() : node().kind);
}

Outline::Outline(const Tree& tree, const Rewrites& rewrites) {
  std::vector<OutlineNode*> open = {&nodes_.emplace_back(OutlineNode{&tree})};
  const auto add_to_parent = [&](const OutlineNode& whole) {
    OutlineNode& parent = *open.back();
    parent.children.push_back(&whole);
    parent.hash = Mix(parent.hash, whole.hash);
    parent.words += whole.words;
    if (parent.first_word == 0) parent.first_word = whole.first_word;
  };
  for (const NormalItem& item : NormalItems(tree, rewrites)) {
    if (item.role == NormalItem::Role::kClose) {
      const OutlineNode& closed = *open.back();
      open.pop_back();
      add_to_parent(closed);
      continue;
    }
    OutlineNode& next = nodes_.emplace_back(OutlineNode{&tree, item.node, item.hash});
    if (item.role == NormalItem::Role::kOpen) {
      open.push_back(&next);
    } else {
      next.first_word = next.words = WordsIn(next.text());
      add_to_parent(next);
    }
  }
}

}  // namespace fuzzd
