#include "service/oracle/judge.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "generators/base/error.h"
#include "service/oracle/broken.h"
#include "service/oracle/follow_up.h"
#include "service/oracle/growth.h"
#include "service/oracle/project.h"
#include "service/oracle/promises.h"
#include "service/oracle/validation.h"

namespace fuzzd {
namespace {

// A twin's trees take about forty times its size.
constexpr size_t kMaxTwinBytes = 400 << 10;
constexpr size_t kTwinOverhead = 100;

// Swaps each refusal of the target's own check for the output that it withheld. Returns the
// refusals.
std::vector<OutcomePtr> Uncover(const Toolkit& tools, std::span<const std::string_view> texts,
                                AskOptions ask, std::vector<OutcomePtr>& outcomes) {
  std::vector<OutcomePtr> refusals(texts.size());
  ask.impatient.clear();
  for (size_t i = 0; i < texts.size() && tools.unchecked; ++i) {
    if (outcomes[i]->ok() || !tools.dialect.spec().errors.self_check.Finds(outcomes[i]->message))
      continue;
    OutcomePtr withheld = tools.unchecked->AskOne(texts[i], ask);
    if (withheld->ok()) refusals[i] = std::exchange(outcomes[i], std::move(withheld));
  }
  return refusals;
}

}  // namespace

Judge::Judge(const Target& target, const Dialect& dialect, const Target* against, const Stop& stop)
    : tools_(target, dialect, against, stop) {}

TwinRecord& Judge::RecordOf(const std::string& twin) {
  std::unique_ptr<TwinRecord>& record = twins_[OutcomeCache::KeyOf(0, twin)];
  if (!record) {
    record = std::make_unique<TwinRecord>(TwinRecord{dialect().language().Scan(twin)});
    twin_bytes_ += twin.size() + kTwinOverhead;
  }
  return *record;
}

void Judge::ForgetTwins() {
  twins_.clear();
  twin_bytes_ = 0;
}

Evidence Judge::Admit(const Case& one) {
  const TwinRecord* twin = one.has_twin() ? &RecordOf(one.twin) : nullptr;
  const Tree tree = dialect().language().Scan(one.input, twin == nullptr ? nullptr : &twin->input);
  Evidence evidence{.input = one.input,
                    .relation = one.relation,
                    .only_screens = one.only_screens,
                    .twin = twin,
                    .comments = tree.comments(),
                    .parse_errors = tree.errors()};
  if (twin != nullptr && tree.digest() != twin->input.digest()) {
    evidence.verdict.skip = Skip::kNotTheSameProgram;
  }
  return evidence;
}

bool Judge::IsSameProgram(const Case& one) { return Admit(one).verdict.skip == Skip::kNone; }

void Judge::Format(std::span<Evidence* const> batch, const JudgeOptions& options) const {
  std::vector<std::string_view> texts;
  AskOptions ask = options.ask;
  for (const Evidence* evidence : batch) {
    texts.push_back(evidence->input);
    ask.impatient.push_back(evidence->only_screens && evidence->record == nullptr);
  }
  std::vector<OutcomePtr> firsts = tools_.formatter->Ask(texts, ask);
  const std::vector<OutcomePtr> refusals = Uncover(tools_, texts, ask, firsts);
  std::vector<OutcomePtr> references(batch.size());
  if (tools_.reference) references = tools_.reference->Ask(texts, ask);

  std::vector<Verdict*> changed;
  texts.clear();
  const std::vector<bool> impatient = std::exchange(ask.impatient, {});
  for (size_t i = 0; i < batch.size(); ++i) {
    Verdict& verdict = batch[i]->verdict;
    verdict.first = firsts[i];
    verdict.refusal = refusals[i];
    verdict.of_reference = references[i];
    if (!firsts[i]->ok()) continue;
    verdict.second = firsts[i];
    if (firsts[i]->output == batch[i]->input || dialect().spec().parser) continue;
    changed.push_back(&verdict);
    texts.push_back(firsts[i]->output);
    ask.impatient.push_back(impatient[i]);
  }
  std::vector<OutcomePtr> seconds = tools_.formatter->Ask(texts, ask);
  Uncover(tools_, texts, ask, seconds);
  for (size_t i = 0; i < changed.size(); ++i) changed[i]->second = seconds[i];
}

void Judge::Conclude(std::span<Evidence* const> batch, const JudgeOptions& options) const {
  for (Evidence* evidence : batch) {
    tools_.stop.Check();
    Examine(tools_, *evidence);
  }
  CheckRepeats(tools_, batch, options.repeats, options.ask);
  for (Evidence* evidence : batch) CheckInstruments(tools_, *evidence);
  Validate(tools_, batch);
  for (Evidence* evidence : batch) {
    if (options.iterate) FollowInstability(tools_, *evidence);
    std::ranges::stable_sort(evidence->verdict.violations, {}, &Violation::oracle);
  }
}

std::vector<Verdict> Judge::Run(std::span<const Case> cases, const JudgeOptions& options) {
  const auto rules_of = [](const Case& one) {
    return one.relation <= Relation::kWhitespace ? Relation::kNone : one.relation;
  };
  std::map<Relation, std::vector<size_t>> batches;
  for (size_t i = 0; i < cases.size(); ++i) batches[rules_of(cases[i])].push_back(i);
  if (batches.size() == 1) return RunAlike(batches.begin()->first, cases, options);
  std::vector<Verdict> verdicts(cases.size());
  for (const auto& [rules, indices] : batches) {
    std::vector<Case> alike;
    for (const size_t index : indices) alike.push_back(cases[index]);
    std::vector<Verdict> answers = RunAlike(rules, alike, options);
    for (size_t i = 0; i < indices.size(); ++i) verdicts[indices[i]] = std::move(answers[i]);
  }
  return verdicts;
}

std::vector<Verdict> Judge::RunAlike(Relation relation, std::span<const Case> cases,
                                     const JudgeOptions& options) {
  if (relation == Relation::kNone) return RunPrograms(cases, options);
  if (relation == Relation::kBroken) return JudgeBroken(tools_, cases, options.ask);
  if (relation != Relation::kSize && relation != Relation::kProject)
    return JudgePromises(tools_, cases, options.ask);
  std::vector<Verdict> verdicts;
  for (const Case& one : cases) {
    verdicts.push_back(relation == Relation::kSize
                           ? JudgeGrowth(tools_, one, options.ask)
                           : JudgeProject(tools_, one, options.ask, options.keep));
  }
  return verdicts;
}

std::vector<Verdict> Judge::RunPrograms(std::span<const Case> cases, const JudgeOptions& options) {
  if (twin_bytes_ > kMaxTwinBytes || options.ask.fresh || options.ask.alone) ForgetTwins();
  std::deque<Evidence> all;
  std::deque<Evidence> of_twins;
  std::vector<Evidence*> twins;
  std::vector<Evidence*> inputs;
  for (const Case& one : cases) {
    tools_.stop.Check();
    Evidence& evidence = all.emplace_back(Admit(one));
    if (evidence.verdict.skip != Skip::kNone) continue;
    inputs.push_back(&evidence);
    if (!one.has_twin() || evidence.twin->judged) continue;
    TwinRecord& record = RecordOf(one.twin);
    if (std::ranges::find(twins, &record, &Evidence::record) != twins.end()) continue;
    twins.push_back(&of_twins.emplace_back(Evidence{.input = record.input.text(),
                                                    .only_screens = true,
                                                    .record = &record,
                                                    .comments = record.input.comments(),
                                                    .parse_errors = record.input.errors()}));
  }

  // Twins go to the target with their inputs, to share its start-up.
  std::vector<Evidence*> both = twins;
  both.insert(both.end(), inputs.begin(), inputs.end());
  Format(both, options);
  Conclude(twins, {});
  for (Evidence* twin : twins) {
    twin->record->verdict = std::move(twin->verdict);
    twin->record->judged = true;
  }
  std::erase_if(inputs, [](Evidence* evidence) {
    if (evidence->twin == nullptr) return false;
    evidence->verdict.of_twin = evidence->twin->verdict.first;
    if (!evidence->twin->IsUsable()) evidence->verdict.skip = Skip::kSeedFails;
    return evidence->verdict.skip != Skip::kNone;
  });
  Conclude(inputs, options);

  std::vector<Verdict> verdicts;
  verdicts.reserve(all.size());
  for (Evidence& evidence : all) verdicts.push_back(std::move(evidence.verdict));
  // A judge may now be idle for long, and a thread has one for each choice of options.
  if (twin_bytes_ > kMaxTwinBytes) ForgetTwins();
  return verdicts;
}

Verdict Judge::RunOne(const Case& one, const JudgeOptions& options) {
  return std::move(Run({&one, 1}, options)[0]);
}

Judge& Judges::For(const Dialect& dialect) {
  // It may be that of the same target under other arguments.
  const Dialect* own = target_.FindDialect(dialect.language().name());
  if (own == nullptr) Fail("{} does not format {}", target_.spec().name, dialect.language().name());
  return judges_.try_emplace(own, target_, *own, against_, stop_).first->second;
}

}  // namespace fuzzd
