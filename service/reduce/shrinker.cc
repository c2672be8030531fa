#include "service/reduce/shrinker.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <set>
#include <tuple>

#include "generators/base/hash.h"
#include "generators/base/long_work.h"
#include "service/reduce/passes.h"
#include "service/reduce/samples.h"

namespace fuzzd {
namespace {

constexpr std::array<Pass, 4> kIsolatingPasses = {MoveIntoSample, CutToAncestor, DropProbedComments,
                                                  SimplifyComments};
constexpr std::array<Pass, 14> kAllPasses = {
    MoveIntoSample, CutToAncestor,     DropChildren,     DropProbedComments, DropComments,
    HoistChildren,  ReplaceBySmallest, SimplifyComments, GatherComments,     CanonicaliseTokens,
    DropTokens,     TightenWhitespace, ShortenComments,  ShortenTokens};

constexpr std::array<Pass, 6> kBytePasses = {DropBytes,  DropChildren,       HoistChildren,
                                             DropTokens, CanonicaliseTokens, PlainBytes};
constexpr size_t kMaxFragmentBytes = 300;
// For a bug that does not rest on legality, asking the rules about more would cost too much.
constexpr size_t kMaxRuledBytes = 4000;
constexpr size_t kBytesPerCandidate = 1024;
// A job under way holds three trees, each about thirty times the size of its input.
constexpr size_t kMaxBytesInStep = 256 << 10;

// Smaller is simpler. The input's bytes break ties.
using Weight = std::tuple<size_t, size_t, size_t, int, int, size_t>;

Weight WeightOf(const Subject& subject) {
  const Tree& tree = subject.tree;
  const Profile& profile = subject.language.profile();
  // Its tokens are only the parser's guess.
  if (subject.failing.relation->form == Relation::Form::kBytes) {
    const std::string_view text = tree.text();
    return {text.size(), text.size() - std::ranges::count(text, 'a'), 0, 0, 0, 0};
  }
  size_t gaps = 0;
  int placement = 0;
  for (const Span comment : tree.comments()) {
    const Span gap = tree.GapSpan(tree.TokensBefore(comment.begin));
    if (CommentsIn(tree, gap).front() != comment) continue;
    ++gaps;
    placement += PlacementRank(subject, gap);
  }
  int oddness = 0;
  for (const Span comment : tree.comments())
    oddness += static_cast<int>(Lower(comment.In(tree.text())) != comment.In(tree.text()));
  for (const NodeId id : tree.tokens()) {
    const std::string_view token = tree.Text(id);
    oddness +=
        static_cast<int>(tree[id].named && token.find_first_not_of('a') != std::string::npos);
    for (const Strings& alike : profile.shrink.alike) {
      oddness += static_cast<int>(token != alike[0] && Contains(alike, token));
    }
  }
  return {tree.tokens().size(), tree.comments().size(), gaps, placement, oddness,
          tree.text().size()};
}

// For each probed gap, how many comments it has and how they are placed.
std::vector<std::pair<size_t, int>> FillingsOf(const Subject& subject) {
  std::vector<std::pair<size_t, int>> fillings;
  for (const Edit& probe : subject.failing.to_twin) {
    fillings.emplace_back(CommentsIn(subject.tree, probe.span).size(),
                          PlacementRank(subject, probe.span));
  }
  return fillings;
}

// What a candidate may not have more of: parse errors; what a grammar lets pass though the language
// does not, which is a directive within a line, a keyword as a name and what the job's rules
// forbid; comments without a word, which the oracles cannot follow; and equal items in a sorted
// list, which a target may merge.
struct Flaws {
  std::array<int64_t, 5> counts{};
  // Real code breaks rules that are only meant for written programs. That must not pay for breaking
  // another.
  std::optional<std::vector<uint32_t>> objections;  // Empty if the rules were not asked.

  bool AreWithin(const Flaws& allowed) const {
    return std::ranges::equal(counts, allowed.counts, std::less_equal()) &&
           (!allowed.objections || !objections ||
            BreaksNoOtherRule(*objections, *allowed.objections));
  }

  static bool BreaksNoOtherRule(const std::vector<uint32_t>& now,
                                const std::vector<uint32_t>& before) {
    return now.size() <= before.size() &&
           std::ranges::all_of(now, [&](uint32_t rule) { return Contains(before, rule); });
  }
};

// Whether the fragment at that offset is read as it is alone. A wrapper may complete it to
// something else, as a `;` makes a variable of the illegal function `a a{}`.
bool HoldsAsItIs(const Tree& whole, size_t offset, const Tree& fragment) {
  return std::ranges::all_of(fragment.Children(kRoot), [&](NodeId top) {
    const Span span = SpanOf(offset + fragment[top].span.begin, offset + fragment[top].span.end);
    for (NodeId id = kRoot; id < whole.size(); ++id) {
      if (whole[id].span == span && whole[id].kind == fragment[top].kind) return true;
    }
    return false;
  });
}

// The tokens of each node that the grammar could not read, hashed and sorted.
std::vector<uint64_t> UnreadableParts(const Tree& tree) {
  std::vector<uint64_t> parts;
  for (NodeId id = 0; tree.errors() > 0 && id < tree.size(); ++id) {
    if (!tree[id].error) continue;
    uint64_t& hash = parts.emplace_back();
    for (NodeId within = id; within < tree[id].after; ++within) {
      if (tree[within].token) hash = Hash64(tree.Text(within), hash);
    }
  }
  std::ranges::sort(parts);
  return parts;
}

int64_t CountRepeatedItems(const Tree& tree, const Selector& sorted) {
  std::set<std::pair<NodeId, std::string_view>> items;
  int64_t repeats = 0;
  for (NodeId id = kRoot + 1; id < tree.size() && !sorted.empty(); ++id) {
    if (tree[id].named && sorted.Matches(tree, id))
      repeats += static_cast<int>(!items.emplace(tree[id].parent, tree.Text(id)).second);
  }
  return repeats;
}

std::set<std::string_view> KeywordsIn(const Tree& tree) {
  std::set<std::string_view> keywords;
  for (const NodeId id : tree.tokens()) {
    if (!tree[id].named && IsLetter(tree.Text(id)[0])) keywords.insert(tree.Text(id));
  }
  return keywords;
}

struct Candidate {
  FailingCase failing;
  Tree tree;
  Flaws flaws;
  Weight weight;
  bool keeps_probe = false;
  size_t pass = 0;
  size_t position = 0;
};

class Search {
 public:
  Search(const Language& language, ShrinkJob& job, std::span<const Pass> passes)
      : language_(language),
        job_(job),
        passes_(passes),
        original_(language.Parse(job.failing.input)),
        keywords_(KeywordsIn(original_)),
        sorted_(language.profile().Combine(std::nullopt).unordered),
        tree_(original_),
        flaws_(FlawsOf(tree_)),
        weight_(WeightOf({language, job.failing, tree_})),
        slots_(SlotsOf(job.failing, original_)) {
    StartPass(0, 0);
  }

  // The next candidates; none when a whole round of passes has brought nothing.
  const std::vector<Candidate>& Propose(size_t width) {
    proposed_.clear();
    const LongWork work;
    while (proposed_.size() < width && idle_passes_ <= passes_.size()) {
      work.Check();
      if (position_ >= changes_.size()) {
        ++idle_passes_;
        StartPass((pass_ + 1) % passes_.size(), 0);
      } else if (std::optional<Candidate> candidate = Admit(changes_[position_++])) {
        proposed_.push_back(std::move(*candidate));
      }
    }
    return proposed_;
  }

  void Learn(std::span<const Answer> answers) {
    for (size_t i = 0; i < answers.size(); ++i) {
      Candidate& candidate = proposed_[i];
      if (answers[i] != Answer::kReproduces) {
        refuted_.insert(Hash64(candidate.failing.input));
        continue;
      }
      job_.failing = std::move(candidate.failing);
      tree_ = std::move(candidate.tree);
      flaws_ = candidate.flaws;
      weight_ = candidate.weight;
      idle_passes_ = 0;
      // What came before in this pass failed a moment ago, and will be tried in the next round.
      StartPass(candidate.pass, candidate.position);
      return;
    }
  }

 private:
  void StartPass(size_t pass, size_t position) {
    pass_ = pass;
    position_ = position;
    changes_.clear();
    if (idle_passes_ <= passes_.size()) changes_ = passes_[pass]({language_, job_.failing, tree_});
  }

  std::vector<Slot> SlotsOf(const FailingCase& failing, const Tree& tree) const {
    std::vector<Slot> slots;
    if (!failing.relation->is_ordinary()) return slots;
    for (const Edit& probe : failing.to_twin) {
      const size_t index = tree.TokensBefore(probe.span.begin);
      if (probe.span.In(tree.text()) == "\r" || !tree.GapSpan(index).Covers(probe.span)) continue;
      slots.push_back(Slot::Of(language_.profile(), tree, Surroundings::Of(tree, index)));
    }
    return slots;
  }

  bool StaysInPlace(const FailingCase& failing, const std::vector<Slot>& slots) const {
    // Elsewhere, the target may read the same whitespace on purpose.
    const bool same_parent = failing.relation == &Relation::kWhitespace;
    const LongWork work;
    return std::ranges::all_of(slots, [&](const Slot& slot) {
      work.Check();
      return std::ranges::any_of(slots_, [&](const Slot& was) {
        const int kept =
            static_cast<int>(slot.left == was.left) + static_cast<int>(slot.right == was.right);
        return kept >= (job_.keep_both_sides ? 2 : 1) &&
               (!same_parent || slot.parent == was.parent);
      });
    });
  }

  // Edits at a gap's edge can move its bounds, or leave it without a comment.
  static void RefitProbes(FailingCase& failing, const Tree& tree) {
    if (failing.relation != &Relation::kComments) return;
    Edits fitted;
    for (const Edit& probe : failing.to_twin) {
      const std::span<const Span> comments = CommentsIn(tree, probe.span);
      if (comments.empty()) continue;
      const Span gap = tree.GapSpan(tree.TokensBefore(comments.front().begin));
      if (fitted.empty() || fitted.back().span != gap) fitted.push_back({gap, probe.text});
    }
    failing.to_twin = std::move(fitted);
  }

  // A short fragment is judged within whichever wrapper suits it best.
  std::optional<std::vector<uint32_t>> ObjectionsTo(const Tree& tree) const {
    if (job_.legality == nullptr || (job_.may_be_fragment && tree.text().size() > kMaxRuledBytes))
      return std::nullopt;
    std::vector<uint32_t> rules = job_.legality->Objections(tree);
    if (!job_.may_be_fragment || tree.text().size() > kMaxFragmentBytes) return rules;
    for (const std::string& wrapper : language_.profile().shrink.wrappers) {
      if (rules.empty()) break;
      const auto whole =
          language_.TryParse(ReplaceAll(wrapper, "@", std::string(tree.text()) + "\n"));
      if (!whole || !HoldsAsItIs(*whole, wrapper.find('@'), tree)) continue;
      if (auto within = job_.legality->Objections(*whole); within.size() < rules.size())
        rules = std::move(within);
    }
    return rules;
  }

  Flaws FlawsOf(const Tree& tree) const {
    const auto is_keyword_as_name = [&](NodeId id) {
      return tree[id].named && keywords_.contains(tree.Text(id));
    };
    const auto is_wordless = [&](Span comment) {
      return std::ranges::none_of(comment.In(tree.text()),
                                  [](char c) { return IsLetter(c) || IsDigit(c); });
    };

    return {
        {tree.errors(), language_.profile().lexer ? language_.Scan(tree.text()).errors() : 0,
         std::ranges::count_if(tree.tokens(), is_keyword_as_name),
         std::ranges::count_if(tree.comments(), is_wordless), CountRepeatedItems(tree, sorted_)},
        ObjectionsTo(tree)};
  }

  // Code that the grammar cannot read may stay as its author wrote it, or go. A probe stands in
  // code that it can read, which must not use up that allowance.
  bool MovesAnError(const Tree& tree) const {
    return tree.errors() > 0 && !job_.failing.to_twin.empty() &&
           !std::ranges::includes(UnreadableParts(tree_), UnreadableParts(tree));
  }

  // The gate.
  std::optional<Candidate> Admit(const Edits& change) {
    const FailingCase& current = job_.failing;
    const bool keeps_edits = current.relation->keeps_edits;
    const LongWork work;
    const auto alters_probe = [&](const Edit& edit) {
      work.Check();
      const bool mixes_line_ends = HasNewline(edit.text) && HasText(current.input, "\r");
      return mixes_line_ends || std::ranges::any_of(current.to_twin, [&](const Edit& probe) {
               return edit.span.size() > 0 && probe.span.Covers(edit.span);
             });
    };
    if (!AreDisjoint(change) || (keeps_edits && std::ranges::any_of(change, alters_probe))) {
      return std::nullopt;
    }
    FailingCase next = current.Changed(change);
    const uint64_t hash = Hash64(next.input);
    if (next.input == current.input || refuted_.contains(hash)) return std::nullopt;
    // Recovering from an error takes the grammar far longer than finding it.
    std::optional<Tree> parsed =
        tree_.errors() == 0 && current.relation->form != Relation::Form::kBytes
            ? language_.TryParse(next.input, &tree_)
            : language_.Parse(next.input, &tree_);
    if (!parsed) {
      refuted_.insert(hash);
      return std::nullopt;
    }
    Tree tree = std::move(*parsed);
    RefitProbes(next, tree);
    const Flaws flaws = FlawsOf(tree);
    const bool is_worse = !flaws.AreWithin(flaws_) || !IsUtf8(next.input) || MovesAnError(tree);
    if (is_worse && current.relation->form != Relation::Form::kBytes) {
      refuted_.insert(hash);
      return std::nullopt;
    }
    const Weight weight = WeightOf({language_, next, tree});
    const std::vector<Slot> slots = SlotsOf(next, tree);
    const bool emptied = keeps_edits && tree.tokens().empty();
    if (std::tie(weight, next.input) >= std::tie(weight_, current.input) ||
        (next.uses_twin && next.to_twin.empty()) || emptied || !StaysInPlace(next, slots)) {
      return std::nullopt;
    }
    const bool keeps_probe =
        !keeps_edits && !slots.empty() && slots == SlotsOf(current, tree_) &&
        FillingsOf({language_, next, tree}) == FillingsOf({language_, current, tree_});
    return Candidate{std::move(next), std::move(tree), flaws,        weight,
                     keeps_probe,     pass_,           position_ - 1};
  }

  const Language& language_;
  ShrinkJob& job_;
  const std::span<const Pass> passes_;
  const Tree original_;  // The slots and keywords point into it.
  const std::set<std::string_view> keywords_;
  const Selector sorted_;
  Tree tree_;
  Flaws flaws_;
  Weight weight_;
  const std::vector<Slot> slots_;
  Changes changes_;
  size_t pass_ = 0;
  size_t position_ = 0;
  size_t idle_passes_ = 0;
  std::vector<Candidate> proposed_;
  absl::flat_hash_set<uint64_t> refuted_;
};

// `first_owner` is the number by which the predicate knows the first of the jobs.
void ShrinkInStep(const Language& language, std::span<ShrinkJob> jobs, size_t first_owner,
                  Effort effort, size_t width, const Predicate& reproduces) {
  const std::span<const Pass> passes =
      effort == Effort::kFull ? std::span<const Pass>(kAllPasses) : kIsolatingPasses;
  std::deque<Search> searches;
  for (ShrinkJob& job : jobs)
    searches.emplace_back(
        language, job, job.failing.relation->form == Relation::Form::kBytes ? kBytePasses : passes);
  for (size_t active = jobs.size(); active > 0;) {
    // As jobs finish, the others get their room in the batch.
    const size_t share = std::max<size_t>(1, width / active);
    std::vector<Trial> trials;
    std::vector<size_t> counts;
    for (size_t owner = 0; owner < jobs.size(); ++owner) {
      // A large candidate costs more than a round does, and the first few usually succeed.
      const size_t most = 1 + share * kBytesPerCandidate / (jobs[owner].failing.input.size() + 1);
      const std::vector<Candidate>& proposed = searches[owner].Propose(std::min(share, most));
      for (const Candidate& candidate : proposed)
        trials.push_back({first_owner + owner, candidate.failing, candidate.keeps_probe});
      counts.push_back(proposed.size());
    }
    active = jobs.size() - std::ranges::count(counts, 0);
    const std::vector<Answer> answers = reproduces(trials);
    for (size_t owner = 0, first = 0; owner < jobs.size(); first += counts[owner++]) {
      searches[owner].Learn(std::span(answers).subspan(first, counts[owner]));
    }
  }
}

}  // namespace

void Shrink(const Language& language, std::vector<ShrinkJob>& jobs, Effort effort, size_t width,
            const Predicate& reproduces) {
  for (size_t begin = 0, end = 0; begin < jobs.size(); begin = end) {
    for (size_t bytes = 0; end < jobs.size() && bytes < kMaxBytesInStep; ++end)
      bytes += jobs[end].failing.input.size();
    ShrinkInStep(language, std::span(jobs).subspan(begin, end - begin), begin, effort, width,
                 reproduces);
  }
}

}  // namespace fuzzd
