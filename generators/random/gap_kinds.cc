#include "generators/random/gap_kinds.h"

#include <algorithm>

namespace fuzzd {
namespace {

// What a node can hold directly.
class Contents {
 public:
  Contents(const Productions& productions, std::string_view kind) : productions_(productions) {
    for (const Rule* rule : productions.nodes().at(kind)) most_ = std::max(most_, Count(*rule));
  }

  bool has_gap() const { return most_ > 1; }
  const Productions::Kinds& kinds() const { return kinds_; }

 private:
  static constexpr int kSeveral = 2;

  // The most children that it makes, up to kSeveral.
  int Count(const Rule& rule) {
    int count = 0;
    switch (rule.type) {
      case Rule::Type::kSequence:
        for (const Rule& member : rule.members) count += Count(member);
        return std::min(count, kSeveral);
      case Rule::Type::kChoice:
      case Rule::Type::kRepeat:
        for (const Rule& member : rule.members) count = std::max(count, Count(member));
        return rule.type == Rule::Type::kRepeat && count > 0 ? kSeveral : count;
      case Rule::Type::kHidden:
        return CountHidden(rule.text);
      case Rule::Type::kNode:
        kinds_.insert(rule.text);
        return 1;
      case Rule::Type::kTouchingToken:
        return 0;
      default:
        return 1;
    }
  }

  int CountHidden(std::string_view name) {
    const Rule* rule = productions_.Find(name);
    // An external token is mostly layout. A rule within itself makes at least one child.
    if (rule == nullptr) return 0;
    if (hidden_.try_emplace(name, 1).second) hidden_[name] = Count(*rule);
    return hidden_[name];
  }

  const Productions& productions_;
  std::map<std::string_view, int> hidden_;
  Productions::Kinds kinds_;
  int most_ = 0;
};

}  // namespace

Strings KindsWithGaps(const Productions& productions, const Profile& profile) {
  std::map<std::string_view, Contents> contents;
  Productions::Kinds held;
  for (const auto& [kind, rules] : productions.nodes()) {
    const Productions::Kinds& children =
        contents.try_emplace(kind, productions, kind).first->second.kinds();
    held.insert(children.begin(), children.end());
  }
  // From the top, as what is only ever within a string or a comment has no gaps either.
  std::vector<std::string_view> pending;
  for (const auto& [kind, rules] : productions.nodes()) {
    if (!held.contains(kind)) pending.push_back(kind);
  }
  Productions::Kinds seen;
  Strings kinds;
  while (!pending.empty()) {
    const std::string_view kind = pending.back();
    pending.pop_back();
    if (!seen.insert(kind).second || !contents.contains(kind) || profile.atomic.MatchesKind(kind) ||
        profile.comments.kinds.MatchesKind(kind))
      continue;
    const Contents& own = contents.at(kind);
    if (own.has_gap() && !profile.no_gaps.MatchesKind(kind)) kinds.emplace_back(kind);
    pending.insert(pending.end(), own.kinds().begin(), own.kinds().end());
  }
  std::ranges::sort(kinds);
  return kinds;
}

}  // namespace fuzzd
