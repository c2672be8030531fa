#include "generators/probe/recipe.h"

#include <algorithm>
#include <utility>

namespace fuzzd {
namespace {

constexpr std::string_view kWhitespacePrefix = "ws:";

}  // namespace

Variation FindVariation(std::string_view name) {
  return Contains(kVariationNames, name) ? ParseName<Variation>(name) : Variation::kNone;
}

bool Recipe::MayBePacked() const {
  return !CoversWholeFile(variation) && std::ranges::none_of(comments, &CommentKind::switches_off);
}

RecipeBook::RecipeBook(const CommentSyntax& syntax, const std::vector<Directive>& directives) {
  const bool line = !syntax.line.empty();
  const bool block = !syntax.block_open.empty();
  kinds_ = {{"block", Form::kBlock, Place::kTrailing},
            {"line", Form::kLine, Place::kTrailing},
            {"line-own", Form::kLine, Place::kOwnLine},
            {"block-own", Form::kBlock, Place::kOwnLine},
            {"block-lead", Form::kBlock, Place::kLeading},
            {"multi", Form::kMultiLine, Place::kTrailing},
            {"multi-own", Form::kMultiLine, Place::kOwnLine},
            // One that takes an ordinary line past the margin, and one longer than any page.
            {"medium", line ? Form::kLine : Form::kBlock, Place::kTrailing, 36},
            {"long", line ? Form::kLine : Form::kBlock, Place::kTrailing, SIZE_MAX}};
  for (const auto& [name, text, off, on, keeps, is_code, not_before] : directives) {
    if (is_code) continue;
    kinds_.push_back({name + "-block", Form::kBlock, Place::kTrailing, 0, text, off});
    kinds_.push_back({name + "-line", Form::kLine, Place::kTrailing, 0, text, off});
    kinds_.push_back({name + "-own", Form::kLine, Place::kOwnLine, 0, text, off});
  }
  std::erase_if(kinds_,
                [&](const CommentKind& kind) { return kind.form == Form::kLine ? !line : !block; });
}

bool RecipeBook::AddComments(std::string_view part, Recipe& recipe) const {
  int repeats = 1;
  auto kind = std::ranges::find(kinds_, part, &CommentKind::name);
  if (kind == kinds_.end() && part.size() > 2 && part[part.size() - 2] == 'x' &&
      IsDigit(part.back())) {
    repeats = part.back() - '0';
    kind = std::ranges::find(kinds_, part.substr(0, part.size() - 2), &CommentKind::name);
  }
  if (kind == kinds_.end() || repeats == 0) return false;
  recipe.comments.insert(recipe.comments.end(), repeats, *kind);
  return true;
}

const Recipe* RecipeBook::Find(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  if (const auto known = recipes_.find(name); known != recipes_.end()) return &known->second;
  Recipe recipe{name};
  if (name.starts_with(kWhitespacePrefix)) {
    recipe.variation = FindVariation(name.substr(kWhitespacePrefix.size()));
    if (recipe.variation == Variation::kNone) return nullptr;
  } else {
    for (const std::string& part : Split(name, '+')) {
      if (!AddComments(part, recipe)) return nullptr;
    }
  }
  return &recipes_.emplace(name, std::move(recipe)).first->second;
}

const Recipe& RecipeBook::Of(Variation variation) const {
  return *Find(std::string(kWhitespacePrefix).append(NameOf(variation)));
}

}  // namespace fuzzd
