#include "service/reduce/pattern_text.h"

#include <fmt/format.h>

#include <algorithm>

#include <map>
#include "service/reduce/matcher.h"
#include "service/reduce/samples.h"

namespace fuzzd {
namespace {

constexpr size_t kLongestToken = 200;

// "any line" stands for such a comment wherever the lines around it break.
Strings Abridged(Strings forms) {
  const auto abridge = [&](const Strings& all, std::string word) {
    if (!std::ranges::all_of(all, [&](const std::string& form) { return Contains(forms, form); }))
      return;
    std::erase_if(forms, [&](const std::string& form) { return Contains(all, form); });
    forms.push_back(std::move(word));
  };
  for (const char* length : {"", "long "}) {
    const auto in_each_place = [&](std::initializer_list<const char*> sorts) {
      Strings all;
      for (const char* sort : sorts)
        all.insert(all.end(),
                   {fmt::format("{}{}", length, sort), fmt::format("{}own-line {}", length, sort)});
      return all;
    };
    abridge(in_each_place({"line", "block", "block break", "multi", "multi break"}),
            fmt::format("any {}comment", length));
    abridge(in_each_place({"block", "block break"}), fmt::format("any {}block", length));
    abridge(in_each_place({"multi", "multi break"}), fmt::format("any {}multi", length));
    abridge(in_each_place({"line"}), fmt::format("any {}line", length));
  }
  return forms;
}

std::string DescribeGap(const Pattern::Gap& gap) {
  return fmt::format("<{}{}>", Join(Abridged(gap.forms), "|"),
                     gap.mark.empty() ? "" : " with " + OneLine(gap.mark, kLongestToken));
}

// A plain name or literal is "_", followed by its quotes if it has any.
std::string DescribeToken(const Tree& tree, NodeId token) {
  const std::string spelling = SpellingOf(tree, token);
  if (!spelling.empty()) return OneLine(spelling, kLongestToken);
  const std::string_view text = tree.Text(token);
  if (text.empty() || IsLetter(text[0])) return "_";
  return IsDigit(text[0]) ? "0" : "\"\"";
}

}  // namespace

std::string DescribePattern(const Language& language, const Tree& tree, NodeId core,
                            const Pattern& pattern) {
  if (pattern.scope == Pattern::Scope::kPlace)
    return fmt::format("{} {}", DescribeGap(pattern.gaps.at(0)), pattern.place.Describe());
  Strings words;
  // Of gaps that stand for each other, the first is spelled out.
  std::map<ByteOffset, std::string> gaps;
  for (const Pattern::Gap& gap : pattern.gaps) gaps[gap.offset] = DescribeGap(gap);
  if (!pattern.other_gaps.empty()) {
    for (const ByteOffset offset : pattern.other_gaps) gaps[offset];
    for (auto& [offset, text] : gaps) text = "<or here>";
    gaps.begin()->second = DescribeGap(pattern.gaps.at(0));
  }
  auto gap = gaps.begin();
  const auto add_gaps_before = [&](size_t offset) {
    for (; gap != gaps.end() && gap->first <= offset; ++gap) words.push_back(gap->second);
  };
  for (NodeId id = core; id < tree[core].after;) {
    const bool is_any = id != core && Contains(pattern.any, tree[id].span);
    if (!is_any && !tree[id].token) {
      ++id;
      continue;
    }
    add_gaps_before(tree[id].span.begin);
    if (!is_any) {
      words.push_back(DescribeToken(tree, id));
    } else {
      words.push_back(tree[id].named ? "<any>"
                                     : fmt::format("<like {}>", CanonicalToken(language.profile(),
                                                                               tree[id].kind)));
    }
    id = tree[id].after;
  }
  add_gaps_before(tree.text().size());
  if (core != kRoot) words.push_back(fmt::format("as {}", tree[core].kind));
  if (core == kRoot && !pattern.may_nest) words.emplace_back("at the top level");
  return Join(words, " ");
}

}  // namespace fuzzd
