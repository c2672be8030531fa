#include "service/reduce/generalise.h"

#include <algorithm>
#include <deque>
#include <set>

#include <map>
#include "service/reduce/filling.h"
#include "service/reduce/matcher.h"
#include "service/reduce/pattern_text.h"

namespace fuzzd {
namespace {

constexpr size_t kVariantsToAgree = 3;
constexpr size_t kVariantsToTry = 4;
constexpr size_t kVariantsIfMostSayNothing = 24;
constexpr size_t kMostTokensToGeneralise = 48;
constexpr size_t kWideName = 8;
constexpr size_t kFarthestNeighbour = 4;

// That its variants fail.
struct Hypothesis {
  size_t owner = 0;
  Variants variants;
  size_t needed = 1;         // Fewer failures than this prove nothing,
  size_t enough = SIZE_MAX;  // and after this many no more are tried.
  size_t exceptions = 0;     // So many may pass.
  bool needs_same_output = false;
  size_t asked = 0;
  size_t passed = 0;
  Variants failed;

  bool is_open() const {
    return passed <= exceptions && failed.size() < enough && asked < variants.size() &&
           variants.size() >= needed;
  }
  bool holds() const { return passed <= exceptions && failed.size() >= needed; }
};

class Experiments {
 public:
  Experiments(size_t width, const Predicate& reproduces) : width_(width), reproduces_(reproduces) {}

  const Hypothesis* Add(Hypothesis hypothesis) { return &all_.emplace_back(std::move(hypothesis)); }

  // Most hypotheses fall at their first variant.
  void Run() {
    for (size_t step = 1;; step = width_ == 1 ? 1 : kVariantsIfMostSayNothing) {
      std::vector<Trial> trials;
      std::vector<Hypothesis*> askers;
      for (Hypothesis& one : all_) {
        for (size_t i = 0; one.is_open() && i < step && one.asked + i < one.variants.size(); ++i) {
          trials.push_back({one.owner, one.variants[one.asked + i], false, one.needs_same_output});
          askers.push_back(&one);
        }
      }
      if (trials.empty()) return;
      const std::vector<Answer> answers = reproduces_(trials);
      for (size_t i = 0; i < answers.size(); ++i) {
        // So that the result does not depend on the width.
        Hypothesis& one = *askers[i];
        if (!one.is_open()) continue;
        ++one.asked;
        one.passed += static_cast<size_t>(answers[i] == Answer::kPasses);
        if (answers[i] == Answer::kReproduces) one.failed.push_back(std::move(trials[i].failing));
      }
    }
  }

 private:
  const size_t width_;
  const Predicate& reproduces_;
  std::deque<Hypothesis> all_;
};

// By the token after it.
std::optional<size_t> SoleProbe(const FailingCase& failing, const Tree& tree) {
  if (failing.to_twin.size() != 1) return std::nullopt;
  const Span probe = failing.to_twin[0].span;
  const size_t index = tree.TokensBefore(probe.begin);
  return tree.GapSpan(index) == probe && probe.size() > 0 ? std::optional(index) : std::nullopt;
}

bool IsWideName(const Tree& tree, NodeId id) {
  return tree[id].token && tree[id].named && tree[id].span.size() >= kWideName &&
         SpellingOf(tree, id).empty();
}

class PatternSearch {
 public:
  PatternSearch(const Language& language, const ToGeneralise& job, size_t owner)
      : job_(job),
        owner_(owner),
        tree_(language.Parse(job.failing.input)),
        subject_{language, job.failing, tree_},
        probe_(SoleProbe(job.failing, tree_)),
        tries_shapes_(!job.as_it_is && !job.trigger && tree_.errors() == 0 &&
                      tree_.tokens().size() <= kMostTokensToGeneralise) {}

  // A comment that comes out the same from neighbouring gaps is handled there by the same code.
  void AskAboutNeighbours(Experiments& experiments) {
    const FailingCase& failing = job_.failing;
    if (!tries_shapes_ || !probe_ || failing.relation != &Relation::kComments) return;
    const Edit& probe = failing.to_twin[0];
    const size_t first = *probe_ - std::min(*probe_, kFarthestNeighbour);
    for (size_t index = std::max<size_t>(first, 1);
         index <= *probe_ + kFarthestNeighbour && index < tree_.tokens().size(); ++index) {
      const Span gap = tree_.GapSpan(index);
      if (index == *probe_ || IsTelling(subject_, index)) continue;
      Edits move = {HasNewline(probe.text) ? probe : Replace(subject_, probe.span, ""),
                    {gap, std::string(probe.span.In(failing.input))}};
      SortEdits(move);
      const std::string input = Splice(failing.input, move);
      const Tree tree = subject_.language.Parse(input);
      if (tree.digest() != tree_.digest()) continue;
      const Edit back{tree.GapSpan(index), std::string(gap.In(failing.input))};
      neighbours_[index] =
          experiments.Add({.owner = owner_,
                           .variants = {{input, {back}, failing.relation, failing.uses_twin}},
                           .needs_same_output = true});
    }
  }

  void AskAboutFormsAndCore(Experiments& experiments) {
    for (const int step : {-1, 1}) {
      for (size_t index = probe_.value_or(0) + step;
           neighbours_.contains(index) && neighbours_[index]->holds(); index += step)
        other_gaps_.insert(index);
    }
    if (probe_ && !job_.as_it_is && !job_.probe_is_loose) AskAboutForms(*probe_, experiments);
    if (job_.probe_is_loose && !job_.as_it_is && tree_.comments().size() == 1)
      AskAboutFormsBesideProbe(tree_.TokensBefore(tree_.comments()[0].begin), experiments);
    for (size_t index = 1; tries_shapes_ && index < tree_.tokens().size(); ++index) {
      const Span gap = tree_.GapSpan(index);
      if (gap.In(tree_.text()) == "\n" && IsTelling(subject_, index) &&
          FormsAt(subject_, index).at(0) == "break")
        spaces_[index] = experiments.Add({owner_, {job_.failing.Changed({{gap, " "}})}});
    }
    for (NodeId id = kRoot + 1; tries_shapes_ && id < tree_.size(); ++id) {
      if (tree_[id].named && !WrapsOne(id) && HoldsProbesAndComments(id))
        cores_.emplace_back(
            id, Suppose(InOtherSurroundings(subject_, id, VariantsToTry()), experiments));
    }
    std::ranges::stable_sort(cores_, {},
                             [&](const auto& core) { return tree_[core.first].span.size(); });
  }

  void AskAboutParts(Experiments& experiments) {
    const auto smallest =
        std::ranges::find_if(cores_, [](const auto& core) { return core.second->holds(); });
    if (smallest != cores_.end()) core_ = smallest->first;
    if (!tries_shapes_) return;
    if (core_ == kRoot)
      nesting_ = Suppose(InOtherSurroundings(subject_, kRoot, kVariantsToTry), experiments);
    for (NodeId id = core_ + 1; id < tree_[core_].after; ++id) {
      const bool is_wrapped =
          tree_[id].parent != kRoot && tree_[id].span == tree_[tree_[id].parent].span;
      if (!is_wrapped && !HasProbeOrCommentIn(tree_[id].span) && !IsWideName(tree_, id))
        parts_.emplace_back(id, Suppose(WithOthersFor(subject_, id, VariantsToTry()), experiments));
    }
  }

  // Some nodes, such as a class's field, have no other surroundings to try. If all beside one is
  // only what the syntax demands, the core is that.
  void DropScaffolding() {
    while (tries_shapes_ && !tree_[core_].token) {
      std::vector<NodeId> needed = tree_.Children(core_);
      std::erase_if(needed, [&](NodeId id) { return IsScaffolding(id); });
      if (needed.size() != 1) return;
      NodeId inner = needed[0];
      while (WrapsOne(inner)) ++inner;
      const auto tried = std::ranges::find(cores_, inner, &Tried::first);
      if (tried == cores_.end() || tree_[inner].token || tried->second->passed > 0 ||
          IsEmpty(inner))
        return;
      core_ = inner;
    }
  }

  Pattern Result() const {
    Pattern pattern{.is_wide = HasLongLine(tree_.text()), .probe_is_loose = job_.probe_is_loose};
    if (job_.trigger) {
      pattern.scope = Pattern::Scope::kPlace;
      pattern.place = job_.trigger->place;
    } else {
      if (core_ != kRoot) {
        pattern.core = tree_[core_].span;
        pattern.core_kind = tree_[core_].kind;
      }
      pattern.may_nest = core_ == kRoot && nesting_ != nullptr && nesting_->holds();
      AddWildcards(pattern);
    }
    for (size_t index = 0; index <= tree_.tokens().size(); ++index) {
      const Span gap = tree_.GapSpan(index);
      const auto lies_in = std::bind_front(IsInside, gap);
      const bool counts = job_.trigger ? index == probe_
                                       : IsTelling(subject_, index) &&
                                             (core_ == kRoot || lies_in(pattern.core)) &&
                                             std::ranges::none_of(pattern.any, lies_in);
      if (counts && (!job_.probe_is_loose || !CommentsIn(tree_, gap).empty()))
        pattern.gaps.push_back({gap.begin, FailingFormsAt(index), MarkAt(subject_, index)});
    }
    for (const size_t index : other_gaps_) {
      if (pattern.gaps.size() == 1) pattern.other_gaps.push_back(tree_.GapSpan(index).begin);
    }
    pattern.text = DescribePattern(subject_.language, tree_, core_, pattern);
    return pattern;
  }

 private:
  using Tried = std::pair<NodeId, const Hypothesis*>;

  bool WrapsOne(NodeId id) const {
    return !tree_[id].token && tree_[id + 1].span == tree_[id].span && tree_[id + 1].named;
  }
  bool IsAny(NodeId id) const {
    const auto part = std::ranges::find(parts_, id, &Tried::first);
    return part == parts_.end() ? IsWideName(tree_, id) : part->second->holds();
  }
  // Such as "{}".
  bool IsEmpty(NodeId id) const {
    return tree_[id].after - id <= 3 && !HasProbeOrCommentIn(tree_[id].span) &&
           !tree_[id + 1].named;
  }

  bool IsScaffolding(NodeId id) const {
    if (HasProbeOrCommentIn(tree_[id].span)) return false;
    if (IsAny(id)) return true;
    if (tree_[id].token) return !tree_[id].named || SpellingOf(tree_, id).empty();
    // Without a probe, nothing else says which part is at fault.
    return (!ProbesAndComments().empty() || IsEmpty(id)) &&
           std::ranges::all_of(tree_.Children(id),
                               [&](NodeId child) { return IsScaffolding(child); });
  }

  size_t VariantsToTry() const {
    return job_.drops_tokens ? kVariantsIfMostSayNothing : kVariantsToTry;
  }

  const Hypothesis* Suppose(Variants variants, Experiments& experiments) const {
    const size_t needed = std::clamp<size_t>(variants.size(), 1, 2);
    // A probe that fails has told its place, so one surrounding that happens to hide it is no
    // reason to doubt that.
    const size_t exceptions = job_.failing.to_twin.empty() ? 0 : 1;
    return experiments.Add({owner_, std::move(variants), needed, kVariantsToAgree, exceptions});
  }

  std::vector<Span> ProbesAndComments() const {
    std::vector<Span> spans = tree_.comments();
    for (const Edit& probe : job_.failing.to_twin) spans.push_back(probe.span);
    for (const size_t index : other_gaps_) spans.push_back(tree_.GapSpan(index));
    return spans;
  }
  static bool IsInside(Span gap, Span node) { return node.begin < gap.begin && gap.end < node.end; }
  bool HoldsProbesAndComments(NodeId id) const {
    return std::ranges::all_of(ProbesAndComments(),
                               [&](Span gap) { return IsInside(gap, tree_[id].span); });
  }
  bool HasProbeOrCommentIn(Span node) const {
    return std::ranges::any_of(ProbesAndComments(), [&](Span gap) { return IsInside(gap, node); });
  }

  // In a place, a form has to fail in several samples, as one may have a bug of its own.
  void AskAboutForms(size_t index, Experiments& experiments) {
    Variants hosts = job_.trigger ? job_.trigger->witnesses : Variants{job_.failing};
    hosts.resize(std::min(hosts.size(), kVariantsToAgree));
    for (const std::string& filling : OtherFillings(subject_, index)) {
      const auto filled = [&](FailingCase host) {
        Span& probe = host.to_twin.at(0).span;
        host.input = Splice(host.input, {{probe, filling}});
        probe = SpanOf(probe.begin, probe.begin + filling.size());
        return host;
      };
      const FailingCase own = filled(job_.failing);
      const Tree tree = subject_.language.Parse(own.input);
      if (tree.digest() != tree_.digest() || SoleProbe(own, tree) != index) continue;
      Variants variants;
      for (const FailingCase& host : hosts) variants.push_back(filled(host));
      forms_.emplace_back(
          FormsAt({subject_.language, own, tree}, index).at(0),
          experiments.Add({owner_, std::move(variants), std::min<size_t>(hosts.size(), 2)}));
    }
  }

  void AskAboutFormsBesideProbe(size_t index, Experiments& experiments) {
    if (index == probe_) return;
    for (const std::string& filling : OtherFillings(subject_, index)) {
      FailingCase variant = job_.failing.Changed({{tree_.GapSpan(index), filling}});
      const Tree tree = subject_.language.Parse(variant.input);
      if (tree.digest() != tree_.digest()) continue;
      std::string form = FormsAt({subject_.language, {variant.input}, tree}, index).at(0);
      forms_.emplace_back(std::move(form), experiments.Add({owner_, {std::move(variant)}}));
    }
  }

  Strings FailingFormsAt(size_t index) const {
    if (spaces_.contains(index) && spaces_.at(index)->holds()) return {"space"};
    const FailingCase unprobed{job_.failing.input};
    std::set<std::string> forms = {
        FormsAt({subject_.language, job_.probe_is_loose ? unprobed : job_.failing, tree_}, index)
            .at(0)};
    for (const auto& [form, hypothesis] : forms_) {
      if ((index == probe_ || job_.probe_is_loose) && hypothesis->holds()) forms.insert(form);
    }
    return {forms.begin(), forms.end()};
  }

  void AddWildcards(Pattern& pattern) const {
    for (NodeId id = kRoot + 1; id < tree_.size(); ++id) pattern.is_wide |= IsWideName(tree_, id);
    for (NodeId id = core_ + 1; id < tree_[core_].after;) {
      const bool is_any = IsAny(id);
      if (is_any) pattern.any.push_back(tree_[id].span);
      id = is_any ? tree_[id].after : id + 1;
    }
  }

  const ToGeneralise& job_;
  const size_t owner_;
  const Tree tree_;
  const Subject subject_;
  const std::optional<size_t> probe_;
  const bool tries_shapes_;
  NodeId core_ = kRoot;
  std::vector<std::pair<std::string, const Hypothesis*>> forms_;
  std::map<size_t, const Hypothesis*> spaces_;  // In place of line breaks.
  std::map<size_t, const Hypothesis*> neighbours_;
  std::set<size_t> other_gaps_;
  std::vector<Tried> cores_;
  std::vector<Tried> parts_;
  const Hypothesis* nesting_ = nullptr;
};

}  // namespace

std::vector<std::optional<Trigger>> FindTriggers(const Language& language,
                                                 std::span<const FailingCase> failing_cases,
                                                 size_t width, const Predicate& reproduces) {
  Experiments experiments(width, reproduces);
  std::vector<std::pair<GapPlace, const Hypothesis*>> places;
  for (size_t owner = 0; owner < failing_cases.size(); ++owner) {
    const FailingCase& failing = failing_cases[owner];
    if (failing.to_twin.size() != 1) continue;
    const Tree tree = language.Parse(failing.input);
    const std::optional<size_t> probe = SoleProbe(failing, tree);
    if (!probe) continue;
    const auto suppose = [&](const GapPlace& place, size_t needed) {
      places.emplace_back(
          place, experiments.Add({owner, InPlacesLike({language, failing, tree}, place), needed}));
    };
    // The most general first.
    const GapPlace own = PlaceAt(tree, *probe);
    suppose({}, 5);
    suppose({.left = own.left}, 2);
    suppose({.right = own.right}, 2);
    suppose({.left = own.left, .right = own.right}, 2);
    suppose({.parent = own.parent}, 3);
  }
  experiments.Run();
  std::vector<std::optional<Trigger>> triggers(failing_cases.size());
  for (const auto& [place, hypothesis] : places) {
    std::optional<Trigger>& trigger = triggers[hypothesis->owner];
    if (!trigger && hypothesis->holds()) trigger = {place, hypothesis->failed};
  }
  return triggers;
}

std::vector<Pattern> FindPatterns(const Language& language, std::span<const ToGeneralise> all,
                                  size_t width, const Predicate& reproduces) {
  Experiments experiments(width, reproduces);
  std::deque<PatternSearch> searches;
  for (const ToGeneralise& job : all)
    searches.emplace_back(language, job, searches.size()).AskAboutNeighbours(experiments);
  experiments.Run();
  for (PatternSearch& search : searches) search.AskAboutFormsAndCore(experiments);
  experiments.Run();
  for (PatternSearch& search : searches) search.AskAboutParts(experiments);
  experiments.Run();
  std::vector<Pattern> patterns;
  for (PatternSearch& search : searches) {
    search.DropScaffolding();
    patterns.push_back(search.Result());
  }
  return patterns;
}

}  // namespace fuzzd
