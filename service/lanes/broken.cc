// The broken lane: seeds that are damaged so that they no longer parse.
#include "service/lanes/broken.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "generators/broken/damage.h"
#include "generators/syntax/seed.h"
#include "service/lanes/lane.h"
#include "service/oracle/evidence.h"
#include "service/oracle/failure.h"
#include "service/oracle/hit.h"

namespace fuzzd {
namespace {

// The harness library aborts with a line that names the oracle.
std::optional<Violation> OfHarness(const Outcome& outcome) {
  static const Regex kLine(R"((?m)^fuzzd harness: ([a-z-]+: .*))");
  const Strings lines = kLine.Captures(outcome.message);
  const std::string name = lines.empty() ? "" : lines[0].substr(0, lines[0].find(':'));
  if (!Contains(AllNames<Oracle>(), name)) return std::nullopt;
  const std::string detail = OneLine(lines[0].substr(name.size() + 2), 200);
  return Violation{.oracle = ParseName<Oracle>(name), .detail = detail, .note = detail};
}

std::optional<Violation> FailureOf(const TargetSpec& spec, Outcome outcome) {
  if (outcome.ok()) return std::nullopt;
  if (std::optional<Violation> violation = OfHarness(outcome)) return violation;
  if (outcome.kind != Outcome::Kind::kHung) {
    // A target's own crash pattern may take any refusal for a crash, as it is meant for valid
    // input.
    const bool only_by_pattern =
        spec.errors.crash_pattern.Finds(outcome.message) && !LooksLikeCrash(outcome.message, {});
    const bool refused =
        outcome.kind == Outcome::Kind::kRejected || (outcome.orderly && only_by_pattern);
    if (refused && !spec.libfuzzer) return std::nullopt;
    outcome.kind = Outcome::Kind::kCrashed;
  }
  return ViolationOf(outcome, spec.errors);
}

struct Chain {
  Verdict* verdict = nullptr;
  bool only_screens = false;
  Strings texts;  // The input, and each output so far.
};

// Returns whether the chain goes on.
bool Extend(const TargetSpec& spec, Chain& chain, const OutcomePtr& outcome) {
  Verdict& verdict = *chain.verdict;
  const size_t pass = chain.texts.size();
  if (pass <= 2) (pass == 1 ? verdict.first : verdict.second) = outcome;
  if (std::optional<Violation> failure = FailureOf(spec, *outcome)) {
    if (pass > 1) failure->note = fmt::format("in pass {}: {}", pass, failure->note);
    verdict.violations.push_back(std::move(*failure));
  }
  if (!outcome->ok() || spec.libfuzzer || spec.parser || outcome->output == chain.texts.back())
    return false;
  const bool cycles = Contains(chain.texts, outcome->output);
  if (!cycles && pass < kMaxPasses) {
    chain.texts.push_back(outcome->output);
    return true;
  }
  // An output that loses a little in each pass comes to an end.
  if (cycles || outcome->output.size() > chain.texts[pass / 2].size()) {
    const std::string detail = cycles ? "the output cycles" : "the output grows with every pass";
    verdict.violations.push_back(
        {.oracle = Oracle::kNonIdempotent, .detail = detail, .note = detail});
  }
  return false;
}

std::vector<Verdict> JudgeBroken(const Judge& judge, std::span<const Case> cases,
                                 const JudgeOptions& options) {
  AskOptions ask = options.ask;
  std::vector<Verdict> verdicts(cases.size());
  std::vector<Chain> chains;
  for (const Case& one : cases)
    chains.push_back({&verdicts[chains.size()], one.only_screens, {one.input}});
  while (!chains.empty()) {
    std::vector<std::string_view> texts;
    ask.impatient.clear();
    for (const Chain& chain : chains) {
      texts.push_back(chain.texts.back());
      ask.impatient.push_back(chain.only_screens);
    }
    const std::vector<OutcomePtr> outcomes = judge.formatter->Ask(texts, ask);
    std::vector<Chain> going_on;
    for (size_t i = 0; i < chains.size(); ++i) {
      if (Extend(judge.lang.spec(), chains[i], outcomes[i]))
        going_on.push_back(std::move(chains[i]));
    }
    chains = std::move(going_on);
  }
  return verdicts;
}

constexpr uint64_t kMostPerStep = 128;
// The whole list takes fifty times the size of its seed, so only this much of it is kept.
constexpr uint64_t kDamagePerWindow = 1 << 16;

Label LabelOf(const Damage& damage) {
  return {.kind = fmt::format("broken:{}", damage.kind), .offsets = {damage.edit.span.begin}};
}

Case Damaged(std::string_view seed, const Damage& damage) {
  return {.input = Splice(seed, {damage.edit}), .relation = &kBrokenRelation};
}

class BrokenSource : public PacedSource {
 public:
  explicit BrokenSource(const SourceInput& input)
      : PacedSource(input.lang,
                    {static_cast<double>(input.seed.size()) + kBytesPerFormat, kMostPerStep}),
        seed_(input.ParsedSeed()),
        tree_(seed_->tree()),
        size_(MoveWindow(0)) {}

  uint64_t size() const override { return size_; }
  std::string_view seed() const override { return tree_.text(); }

 private:
  // Returns the size of the whole list.
  uint64_t MoveWindow(uint64_t begin) const {
    const std::vector<Damage> all = ListDamage(tree_);
    const auto part = std::span(all).subspan(begin, std::min(kDamagePerWindow, all.size() - begin));
    window_.assign(part.begin(), part.end());
    window_begin_ = begin;
    return all.size();
  }

  std::vector<Damage> DamageIn(uint64_t begin, uint64_t end) const {
    const std::lock_guard lock(mutex_);
    std::vector<Damage> damage;
    for (uint64_t index = begin; index < end; ++index) {
      if (index < window_begin_ || index >= window_begin_ + window_.size())
        MoveWindow(index - index % kDamagePerWindow);
      damage.push_back(window_[index - window_begin_]);
    }
    return damage;
  }

  ChunkResult Run(const JudgeOf& judge_of, uint64_t begin, uint64_t end) const override {
    Judge& judge = judge_of(lang());
    ChunkResult result{.probes = static_cast<int64_t>(end - begin)};
    const uint64_t batch = 1 + kMaxBatchBytes / (tree_.text().size() + 1);
    for (; begin < end; begin += batch) AddHits(judge, begin, std::min(begin + batch, end), result);
    return result;
  }

  void AddHits(Judge& judge, uint64_t begin, uint64_t end, ChunkResult& result) const {
    const std::vector<Damage> all = DamageIn(begin, end);
    std::vector<Case> cases;
    cases.reserve(all.size());
    for (const Damage& damage : all) cases.push_back(Damaged(tree_.text(), damage));
    const std::vector<Verdict> verdicts = judge.Run(cases);
    for (size_t i = 0; i < verdicts.size(); ++i) {
      if (verdicts[i].violations.empty()) continue;
      const Violation& violation = verdicts[i].violations[0];
      const Damage& damage = all[i];
      const Surroundings around =
          Surroundings::Of(tree_, tree_.TokensBefore(damage.edit.span.begin));
      const std::string place = fmt::format("{} under {}", damage.kind, tree_[around.parent].kind);
      result.hits.push_back({LabelOf(damage),
                             {damage.edit},
                             &kBrokenRelation,
                             violation,
                             ContextOf(tree_, around),
                             GroupKey(violation, place)});
    }
  }

  const std::shared_ptr<const Seed> seed_;
  const Tree& tree_;
  mutable std::mutex mutex_;
  mutable std::vector<Damage> window_;
  mutable uint64_t window_begin_ = 0;
  const uint64_t size_;
};

class BrokenLane : public Lane {
 public:
  explicit BrokenLane(const LaneSettings& all) : Lane("broken", all) {
    table.AllowOnly({"weight", "vary"});
    scope = Scope::kEachFile;
    relations = {&kBrokenRelation};
  }

  std::unique_ptr<Source> Open(const SourceInput& input) const override {
    return std::make_unique<BrokenSource>(input);
  }

  std::optional<Case> Rebuild(const SourceInput& input, Label& label,
                              const Strings& /*swept*/) const override {
    for (const Damage& damage : ListDamage(input.ParsedSeed()->tree())) {
      const Label own = LabelOf(damage);
      if (own.kind == label.kind && own.offsets == label.offsets)
        return Damaged(input.seed, damage);
    }
    Fail<NotFound>("{}: the broken lane has no such probe", label.ToString());
  }
};

}  // namespace

const Relation kBrokenRelation{
    .name = "broken", .form = Relation::Form::kBytes, .judge = JudgeBroken};

std::unique_ptr<Lane> MakeBrokenLane(const LaneSettings& settings) {
  return std::make_unique<BrokenLane>(settings);
}

}  // namespace fuzzd
