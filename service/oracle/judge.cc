#include "service/oracle/judge.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/oracle/evidence.h"

namespace fuzzd {
namespace {

// A twin's trees take about forty times its size.
constexpr size_t kMaxTwinBytes = 400 << 10;
constexpr size_t kTwinOverhead = 100;
constexpr size_t kMaxLoggedBytes = 2 << 20;

// Swaps each refusal of the target's own check for the output that it withheld. Returns the
// refusals.
std::vector<OutcomePtr> Uncover(const Judge& judge, std::span<const std::string_view> texts,
                                AskOptions ask, std::vector<OutcomePtr>& outcomes) {
  std::vector<OutcomePtr> refusals(texts.size());
  ask.impatient.clear();
  for (size_t i = 0; i < texts.size() && judge.unchecked; ++i) {
    if (outcomes[i]->ok() || !judge.lang.spec().errors.self_check.Finds(outcomes[i]->message))
      continue;
    OutcomePtr withheld = judge.unchecked->AskOne(texts[i], ask);
    if (withheld->ok()) refusals[i] = std::exchange(outcomes[i], std::move(withheld));
  }
  return refusals;
}

}  // namespace

Judge::Judge(const Target& target, const TargetLanguage& lang, const Stop& stop, InputLog* log)
    : target(target), lang(lang), programs(lang.programs(stop)), stop(stop), log_(log) {
  const auto make = [&](const Program& program, const Target& owner, std::string_view role) {
    const std::string identity = fmt::format("{} {} {} {}", owner.build(), NameOf(program.driver),
                                             lang.language().profile().hash, role);
    return std::make_unique<Runner>(program, Hash64(identity), target.cache(), stop);
  };
  const auto make_optional = [&](const std::optional<Program>& program, std::string_view role) {
    return program ? make(*program, target, role) : nullptr;
  };
  formatter = make(programs.formatter, target, "format");
  unchecked = make_optional(programs.unchecked, "format unchecked");
  validator = make_optional(programs.parsers.validator, "validate");
  tree_printer = make_optional(programs.parsers.tree_printer, "print the tree");
  strict_validator = make_optional(programs.parsers.strict, "validate strictly");
  ast = make_optional(programs.ast, "ast");
  dump = make_optional(programs.dump, "dump");
  trace = make_optional(programs.trace, "trace");
  audit = make_optional(programs.audit, "audit");
  for (const auto& [name, program] : programs.stages)
    stages[name] = make(program, target, "stage " + name);

  const Target* other = target.reference();
  if (other == nullptr) return;
  const TargetLanguage* same = other->FindLanguage(lang.language().name());
  if (same == nullptr) Fail("the reference does not format {}", lang.language().name());
  reference = make(same->programs(stop).formatter, *other, "format");
}

TwinRecord& Judge::RecordOf(const std::string& twin) {
  std::unique_ptr<TwinRecord>& record = twins_[OutcomeCache::KeyOf(0, twin)];
  if (!record) {
    record = std::make_unique<TwinRecord>(TwinRecord{lang.language().Scan(twin)});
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
  const Tree tree = lang.language().Scan(one.input, twin == nullptr ? nullptr : &twin->input);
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
    ask.impatient.push_back((evidence->only_screens || options.impatient) &&
                            evidence->record == nullptr);
  }
  std::vector<OutcomePtr> firsts = formatter->Ask(texts, ask);
  const std::vector<OutcomePtr> refusals = Uncover(*this, texts, ask, firsts);
  std::vector<OutcomePtr> references(batch.size());
  if (reference) references = reference->Ask(texts, ask);

  std::vector<Verdict*> changed;
  texts.clear();
  const std::vector<bool> impatient = std::exchange(ask.impatient, {});
  for (size_t i = 0; i < batch.size(); ++i) {
    Verdict& verdict = batch[i]->verdict;
    verdict.first = firsts[i];
    verdict.refusal = refusals[i];
    verdict.of_reference = references[i];
    if (!firsts[i]->ok()) continue;
    if (log_ != nullptr && log_->is_on && log_->bytes < kMaxLoggedBytes) {
      log_->entries.push_back(
          {lang.language().name(), lang.spec().args, std::string(batch[i]->input)});
      log_->bytes += batch[i]->input.size();
    }
    verdict.second = firsts[i];
    if (firsts[i]->output == batch[i]->input || lang.spec().parser || lang.spec().formats_a_range)
      continue;
    changed.push_back(&verdict);
    texts.push_back(firsts[i]->output);
    ask.impatient.push_back(impatient[i]);
  }
  std::vector<OutcomePtr> seconds = formatter->Ask(texts, ask);
  Uncover(*this, texts, ask, seconds);
  for (size_t i = 0; i < changed.size(); ++i) changed[i]->second = seconds[i];
}

void Judge::Conclude(std::span<Evidence* const> batch, const JudgeOptions& options) const {
  for (Evidence* evidence : batch) {
    stop.Check();
    Examine(*this, *evidence);
  }
  CheckRepeats(*this, batch, options.repeats, options.ask);
  for (Evidence* evidence : batch) CheckInstruments(*this, *evidence);
  Validate(*this, batch);
  for (Evidence* evidence : batch) {
    if (options.iterate) FollowInstability(*this, *evidence);
    std::ranges::stable_sort(evidence->verdict.violations, {}, &Violation::oracle);
  }
}

std::vector<Verdict> Judge::Run(std::span<const Case> cases, const JudgeOptions& options) {
  std::map<const Relation*, std::vector<size_t>> batches;
  for (size_t i = 0; i < cases.size(); ++i)
    batches[cases[i].relation->is_ordinary() ? &Relation::kNone : cases[i].relation].push_back(i);
  const auto run = [&](const Relation* rules, std::span<const Case> alike) {
    std::vector<Verdict> verdicts =
        rules->is_ordinary() ? RunPrograms(alike, options) : rules->judge(*this, alike, options);
    for (Verdict& verdict : verdicts) {
      const auto is_off = [&](const Violation& one) { return lang.spec().HasOff(one.oracle); };
      if (std::erase_if(verdict.violations, is_off) > 0 && verdict.violations.empty() &&
          verdict.first && !verdict.first->ok())
        verdict.skip = Skip::kSeedFails;
    }
    return verdicts;
  };
  if (batches.size() == 1) return run(batches.begin()->first, cases);
  std::vector<Verdict> verdicts(cases.size());
  for (const auto& [rules, indices] : batches) {
    std::vector<Case> alike;
    for (const size_t index : indices) alike.push_back(cases[index]);
    std::vector<Verdict> answers = run(rules, alike);
    for (size_t i = 0; i < indices.size(); ++i) verdicts[indices[i]] = std::move(answers[i]);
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
    stop.Check();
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

Judge& Judges::For(std::string_view language, const Strings& args) {
  Variant& variant = variants_[args];
  if (!variant.target) variant.target = target_.Under(args);
  const TargetLanguage* lang = variant.target->FindLanguage(language);
  if (lang == nullptr) Fail("{} does not format {}", target_.spec().name, language);
  if (recent_.empty() || recent_.back() != args) {
    std::erase(recent_, args);
    recent_.push_back(args);
  }
  return variant.judges.try_emplace(lang, *variant.target, *lang, stop_, &log_).first->second;
}

Judges& Judges::OfReference() {
  if (!of_reference_) of_reference_ = std::make_unique<Judges>(*target_.reference(), stop_);
  return *of_reference_;
}

void Judges::Trim() {
  constexpr size_t kMostKept = 6;
  if (of_reference_) of_reference_->Trim();
  for (; recent_.size() > kMostKept; recent_.erase(recent_.begin()))
    variants_.erase(recent_.front());
}

bool CanJudge(const Target& target, std::string_view language, Oracle oracle) {
  return target.FindLanguage(language) != nullptr && !target.spec().HasOff(oracle) &&
         (oracle != Oracle::kDrift || target.reference() != nullptr);
}

JudgeOptions OptionsFor(Oracle oracle) {
  constexpr int kRepeatsToSeeChance = 8;
  return {.repeats = oracle == Oracle::kNondeterministic ? kRepeatsToSeeChance : 0};
}

}  // namespace fuzzd
