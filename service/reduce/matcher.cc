#include "service/reduce/matcher.h"

#include <algorithm>
#include <memory>
#include <mutex>

#include "generators/base/regex.h"
#include "generators/syntax/seed.h"
#include "service/reduce/filling.h"
#include "service/reduce/samples.h"

namespace fuzzd {
namespace {

bool HasFilling(const Subject& subject, size_t index, const Pattern::Gap& wanted) {
  const Strings forms = FormsAt(subject, index);
  return std::ranges::find_first_of(forms, wanted.forms) != forms.end() &&
         IsScatteredIn(wanted.mark, subject.tree.GapSpan(index).In(subject.tree.text()));
}

// Or the declaration, if it is in none.
NodeId StatementAround(const Subject& subject, NodeId id) {
  const Tree& tree = subject.tree;
  while (id != kRoot && tree[id].parent != kRoot &&
         !subject.language.profile().statements.Matches(tree, id))
    id = tree[id].parent;
  return id;
}

size_t GapBefore(const Tree& tree, NodeId id) { return tree.TokensBefore(tree[id].span.begin); }

}  // namespace

// One attempt to lay the pattern over a subject.
class Matcher::Walk {
 public:
  // With an anchor, that gap of the pattern has to lie at that of the subject.
  Walk(const Matcher& matcher, const Gaps& layout, const Subject& subject,
       std::optional<std::pair<size_t, size_t>> anchor)
      : matcher_(matcher),
        layout_(layout),
        own_(matcher.tree_),
        subject_(subject),
        other_(subject.tree),
        anchor_(anchor) {}

  bool Node(NodeId own, NodeId other) {
    if (own_[own].token) return Token(own, other);
    if (matcher_.any_[own]) return other_[other].named;
    const bool is_any_list = own == kRoot && matcher_.pattern_.may_nest;
    return (is_any_list ||
            (own == kRoot ? other == kRoot : own_[own].kind == other_[other].kind)) &&
           Children(own, other);
  }

  std::vector<size_t> gaps;
  NodeId last_of_file = kNoNode;

 private:
  bool Token(NodeId own, NodeId other) const {
    const Profile& profile = subject_.language.profile();
    if (matcher_.any_[own] && own_[own].named) return other_[other].named;
    if (matcher_.any_[own]) {
      return CanonicalToken(profile, own_[own].kind) == CanonicalToken(profile, other_[other].kind);
    }
    if (own_[own].kind != other_[other].kind) return false;
    const std::string spelling = own_[own].named ? SpellingOf(own_, own) : "";
    return IsName(spelling) && IsName(own_.Text(own)) ? spelling == other_.Text(other)
                                                      : IsScatteredIn(spelling, other_.Text(other));
  }

  // The telling gap that the node itself has there, if any.
  const Pattern::Gap* GapOf(NodeId parent, size_t index) const {
    const auto found = layout_.find(index);
    return found != layout_.end() && Surroundings::Of(own_, index).parent == parent ? found->second
                                                                                    : nullptr;
  }

  bool Gap(NodeId parent, size_t own, size_t other) {
    const Pattern::Gap* wanted = GapOf(parent, own);
    if (wanted == nullptr) return true;
    const bool is_at_edge = own == 0 || own == own_.tokens().size();
    if (is_at_edge && !matcher_.pattern_.may_nest &&
        other != (own == 0 ? 0 : other_.tokens().size()))
      return false;
    if ((anchor_ && anchor_->first == own && anchor_->second != other) ||
        !HasFilling(subject_, other, *wanted))
      return false;
    gaps.push_back(other);
    return true;
  }

  bool Run(NodeId parent, std::span<const NodeId> own, std::span<const NodeId> other) {
    const size_t found_before = gaps.size();
    bool fits = true;
    for (size_t i = 0; fits && i < own.size(); ++i) {
      fits = Gap(parent, GapBefore(own_, own[i]), GapBefore(other_, other[i])) &&
             Node(own[i], other[i]);
      if (!fits || parent != kRoot || own_[own[i]].after != own_.size()) continue;
      fits = Gap(parent, own_.tokens().size(), other_.TokensBefore(other_[other[i]].span.end));
      last_of_file = other[i];
    }
    if (!fits) gaps.resize(found_before);
    return fits;
  }

  bool Children(NodeId own, NodeId other) {
    const std::vector<NodeId> wanted = own_.Children(own);
    const std::vector<NodeId> present = other_.Children(other);
    if (wanted.empty()) return present.empty() && Gap(own, 0, 0);
    size_t at = 0;
    for (size_t first = 0, end = 1; first < wanted.size(); first = end++) {
      while (end < wanted.size() && GapOf(own, GapBefore(own_, wanted[end])) != nullptr) ++end;
      const std::span run = std::span(wanted).subspan(first, end - first);
      while (at + run.size() <= present.size() && !Run(own, run, std::span(present).subspan(at)))
        ++at;
      at += run.size();
      if (at > present.size()) return false;
    }
    return true;
  }

  const Matcher& matcher_;
  const Gaps& layout_;
  const Tree& own_;
  const Subject& subject_;
  const Tree& other_;
  const std::optional<std::pair<size_t, size_t>> anchor_;
};

Matcher::Matcher(const Language& language, const KnownPattern& known)
    : pattern_(known.pattern), tree_(language.Parse(known.reproduction)), any_(tree_.size()) {
  core_ = pattern_.core.size() == 0 ? kRoot : NodeAt(tree_, pattern_.core);
  // The statement around a core of the same span played no part.
  while (core_ > kRoot && !tree_[core_].token && tree_[core_ + 1].span == pattern_.core &&
         tree_[core_ + 1].named)
    ++core_;
  if (core_ > kRoot && !pattern_.core_kind.empty()) {
    NodeId id = core_;
    while (id != kRoot && tree_[id].span == pattern_.core && tree_[id].kind != pattern_.core_kind)
      id = tree_[id].parent;
    if (tree_[id].kind != pattern_.core_kind) core_ = kNoNode;
  }
  layouts_.emplace_back();
  for (const Pattern::Gap& gap : pattern_.gaps) layouts_[0][tree_.TokensBefore(gap.offset)] = &gap;
  for (const ByteOffset offset : pattern_.other_gaps)
    layouts_.push_back({{tree_.TokensBefore(offset), &pattern_.gaps.at(0)}});
  for (NodeId id = core_ + 1; core_ != kNoNode && id < tree_[core_].after; ++id)
    any_[id] = Contains(pattern_.any, tree_[id].span);
}

const Matcher& Matcher::Of(const Language& language, const KnownPattern& known) {
  using Key = std::tuple<const Language*, std::string, std::string>;
  static std::mutex mutex;
  static std::map<Key, std::unique_ptr<Matcher>, std::less<>> all;
  const std::lock_guard lock(mutex);
  auto found = all.find(std::tuple<const Language*, const std::string&, const std::string&>(
      &language, known.reproduction, known.pattern.text));
  if (found == all.end()) {
    found = all.emplace(Key(&language, known.reproduction, known.pattern.text),
                        new Matcher(language, known))
                .first;
  }
  return *found->second;
}

bool Matcher::MatchesPlace(const Subject& subject, size_t index) const {
  return pattern_.gaps.size() == 1 && pattern_.place.Covers(PlaceAt(subject.tree, index)) &&
         HasFilling(subject, index, pattern_.gaps[0]);
}

bool Matcher::MatchesAt(const Subject& subject, size_t index) const {
  if (pattern_.scope == Pattern::Scope::kPlace) return MatchesPlace(subject, index);
  if (core_ == kNoNode) return false;
  if (pattern_.probe_is_loose) {
    const Tree& tree = subject.tree;
    const NodeId probed = StatementAround(subject, Surroundings::Of(tree, index).parent);
    return std::ranges::any_of(FindAll(subject), [&](const Match& match) {
      return match.core != kNoNode &&
             tree[StatementAround(subject, match.core)].span.Covers(tree[probed].span);
    });
  }
  for (const Gaps& layout : layouts_) {
    for (const auto& gap : layout) {
      NodeId own = Surroundings::Of(tree_, gap.first).parent;
      NodeId other = Surroundings::Of(subject.tree, index).parent;
      for (; own > core_ && other != kRoot; own = tree_[own].parent)
        other = subject.tree[other].parent;
      Walk walk(*this, layout, subject, std::pair(gap.first, index));
      if (own == core_ && walk.Node(own, other) && Contains(walk.gaps, index)) return true;
    }
  }
  return false;
}

std::vector<Match> Matcher::FindAll(const Subject& subject) const {
  const Tree& tree = subject.tree;
  std::vector<Match> matches;
  if (pattern_.scope == Pattern::Scope::kPlace) {
    for (const Span comment : tree.comments()) {
      const std::vector<size_t> gaps = {tree.TokensBefore(comment.begin)};
      if ((matches.empty() || matches.back().gaps != gaps) && MatchesPlace(subject, gaps[0]))
        matches.push_back({kNoNode, gaps});
    }
    return matches;
  }
  for (NodeId id = kRoot; core_ != kNoNode && id < tree.size(); ++id) {
    for (const Gaps& layout : layouts_) {
      Walk walk(*this, layout, subject, std::nullopt);
      if (walk.Node(core_, id))
        matches.push_back({core_ == kRoot ? walk.last_of_file : id, std::move(walk.gaps)});
    }
  }
  return matches;
}

GapPlace PlaceAt(const Tree& tree, size_t index) {
  const Surroundings around = Surroundings::Of(tree, index);
  return {std::string(LeftKind(tree, around)), std::string(RightKind(tree, around)),
          std::string(tree[around.parent].kind)};
}

NodeId NodeAt(const Tree& tree, Span span, NodeId within) {
  for (NodeId id = within + 1; id < tree[within].after; ++id) {
    if (tree[id].span == span && tree[id].named) return id;
  }
  return kNoNode;
}

std::string SpellingOf(const Tree& tree, NodeId token) {
  static const Regex kPlain(R"(^(\d|""|''|``)$)");
  static const Regex kFilling(R"((\\.)|\b[a-z]\b|\ba+\b|\d|\s)");
  const std::string_view text = tree.Text(token);
  if (!tree[token].named) return std::string(tree[token].kind);
  if (IsName(text)) {
    const bool is_plain =
        IsLetter(text[0]) && text.find_first_not_of(text[0]) == std::string_view::npos;
    // A name that a comment mentions could only have been changed along with that.
    const bool is_mentioned =
        text.size() > 2 && std::ranges::any_of(tree.comments(), [&](Span comment) {
          return HasText(comment.In(tree.text()), text);
        });
    return std::string(is_plain || is_mentioned ? "" : text);
  }
  const std::string signs = kFilling.Replace(std::string(text), R"(\1)");
  return kPlain.Finds(signs) ? "" : signs;
}

}  // namespace fuzzd
