// The range lane: only a part of the input is formatted.
#include "generators/base/hash.h"
#include "generators/mutants/mutators.h"
#include "service/lanes/mutant_lane.h"
#include "service/lanes/written.h"
#include "service/oracle/evidence.h"
#include "service/oracle/verbatim.h"
#include "service/system/log.h"
#include "service/target/arguments.h"

namespace fuzzd {
namespace {

std::string WithoutMarks(std::string_view text) {
  return ReplaceAll(ReplaceAll(text, kRangeStart, ""), kRangeEnd, "");
}

// Empty if shrinking has lost a mark.
std::optional<Span> RangeOf(const Case& one) {
  const size_t begin = one.twin.find(kRangeStart);
  const size_t end = one.twin.find(kRangeEnd);
  if (end == std::string::npos || begin > end || begin + kRangeStart.size() == end ||
      WithoutMarks(one.twin) != one.input)
    return std::nullopt;
  return SpanOf(begin, end - kRangeStart.size());
}

Strings ArgumentsFor(const TargetSpec& spec, std::string_view text, Span range) {
  const size_t last = range.end - 1;
  const std::map<std::string, size_t> values = {
      {"{start}", range.begin},
      {"{end}", range.end},
      {"{length}", range.size()},
      {"{first_line}", LineNumber(text, range.begin)},
      {"{last_line}", LineNumber(text, last)},
      {"{first_column}", range.begin - LineStart(text, range.begin) + 1},
      {"{end_column}", range.end - LineStart(text, last) + 1}};
  Strings args = spec.range;
  for (const auto& [name, value] : values)
    args = Filled(std::move(args), name, std::to_string(value));
  return args;
}

OutcomePtr FormatRange(const Judge& judge, std::string_view text, const Strings& args,
                       const AskOptions& ask) {
  const Program program = judge.lang.FormatterWith(args, judge.stop);
  const uint64_t identity =
      Hash64(Join(args, " "), Hash64(judge.target.build() + judge.lang.language().profile().hash));
  return Runner(program, identity, judge.target.cache(), judge.stop).AskOne(text, ask);
}

// A second pass would format other code, so there is none.
Verdict JudgeRange(const Judge& judge, const Case& one, const JudgeOptions& options) {
  const std::optional<Span> range = RangeOf(one);
  if (!range) return {.skip = Skip::kNotTheSameProgram};
  const Language& language = judge.lang.language();
  const Strings args = ArgumentsFor(judge.lang.spec(), one.input, *range);
  const OutcomePtr outcome = FormatRange(judge, one.input, args, options.ask);
  if (!outcome->ok() && !judge.formatter->AskOne(one.input)->ok())
    return {.skip = Skip::kSeedFails, .first = outcome};
  const Tree tree = language.Parse(one.input);
  Evidence evidence{.input = one.input,
                    .only_screens = one.only_screens,
                    .comments = tree.comments(),
                    .parse_errors = tree.errors(),
                    .verdict = {.first = outcome, .second = outcome}};
  Examine(judge, evidence);
  Verdict& verdict = evidence.verdict;
  const std::vector<Span> outside = SpansOutsideRange(judge.lang, tree, *range);
  if (auto violation = outcome->ok() ? CheckKept(tree, outside, outcome->output) : std::nullopt)
    verdict.violations.push_back(std::move(*violation));
  Validate(judge, std::array{&evidence});
  std::ranges::stable_sort(verdict.violations, {}, &Violation::oracle);
  for (Violation& violation : verdict.violations)
    violation.note = fmt::format("with {}: {}", Join(args, " "), violation.note);
  verdict.second = nullptr;
  return std::move(verdict);
}

std::vector<Verdict> JudgeRanges(const Judge& judge, std::span<const Case> cases,
                                 const JudgeOptions& options) {
  std::vector<Verdict> verdicts;
  for (const Case& one : cases) verdicts.push_back(JudgeRange(judge, one, options));
  return verdicts;
}

Strings RangeArguments(const Judge& judge, const Case& one) {
  return ArgumentsFor(judge.lang.spec(), one.input, RangeOf(one).value_or(Span{0, 1}));
}

Strings RangeCommands(const Judge& judge, const Case& one) {
  Strings argv = judge.target.PlainCommand(judge.lang);
  const Strings args = RangeArguments(judge, one);
  argv.insert(argv.end() - (argv.back() == "-" ? 1 : 0), args.begin(), args.end());
  return {fmt::format("{} | {}", PrintfCommand(one.input), ShellQuote(argv))};
}

// The twin is the input with the range marked in it.
constexpr Relation kRangeRelation{.name = "range",
                                  .has_twin = true,
                                  .judge = JudgeRanges,
                                  .keeps_edits = true,
                                  .reports_slips = false,
                                  .commands = RangeCommands,
                                  .arguments = RangeArguments};

// Older releases lack the arguments.
bool TakesRanges(const Judge& judge) {
  const std::string sample = judge.lang.Sample();
  const Strings args = ArgumentsFor(judge.lang.spec(), sample, SpanOf(0, LineEnd(sample, 0)));
  if (FormatRange(judge, sample, args, {})->ok()) return true;
  LogOnce(fmt::format("warning: no {} ranges are tried, as {} fails on a sample with {}",
                      judge.lang.language().name(), judge.lang.spec().name, Join(args, " ")));
  return false;
}

class RangeLane : public MutantLane {
 public:
  explicit RangeLane(const LaneSettings& all) : MutantLane("range", all, 1, ListRanges) {
    needs_neighbours = true;
    relations = {&kRangeRelation};
  }

  std::string Objection(const TargetLanguage& lang) const override {
    return lang.spec().range.empty() ? "it declares no `range`" : MutantLane::Objection(lang);
  }

  Case CaseOf(const Mutant& mutant) const override {
    return {WithoutMarks(mutant.text), mutant.text, &kRangeRelation};
  }

  void JudgeBlocks(Judge& judge, std::span<const Block> blocks) const override {
    const bool takes_ranges = TakesRanges(judge);
    for (const Block& block : blocks) {
      for (const Mutant& mutant : block.mutants) {
        judge.stop.Check();
        const Case one = CaseOf(mutant);
        const Verdict verdict =
            takes_ranges ? judge.RunOne(one) : Verdict{.skip = Skip::kSeedFails};
        ++(verdict.skip == Skip::kNone ? block.result->probes : block.result->skipped);
        const Violation* violation = TrustedViolation(judge, verdict);
        if (violation == nullptr) continue;
        // Patterns can explain a bug that needs no range.
        const Verdict whole = judge.RunOne({one.input});
        if (const Violation* same = whole.Find(violation->oracle)) {
          block.result->hits.push_back(WrittenHit(mutant.label, {one.input}, *same, mutant.place));
          continue;
        }
        Hit& hit = block.result->hits.emplace_back(
            WrittenHit(mutant.label, one, *violation, mutant.place));
        const auto mark = [&](std::string_view sign) {
          return Edit{SpanOf(one.twin.find(sign), one.twin.find(sign) + sign.size()), ""};
        };
        hit.edits = {mark(kRangeStart), mark(kRangeEnd)};
      }
    }
  }
};

}  // namespace

std::unique_ptr<Lane> MakeRangeLane(const LaneSettings& settings) {
  return std::make_unique<RangeLane>(settings);
}

}  // namespace fuzzd
