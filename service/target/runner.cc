#include "service/target/runner.h"

#include <algorithm>

#include "generators/base/error.h"
#include "generators/base/hash.h"

namespace fuzzd {
namespace {

Seconds FirstWait(const Program& program) {
  if (program.start_up == Seconds(0)) return program.limits.time / 5;
  return std::min(std::max(Seconds(0.25), 5 * program.start_up), program.limits.time / 2);
}

}  // namespace

Runner::Runner(const Program& program, uint64_t identity, OutcomeCache& cache, const Stop& stop)
    : program_(program),
      identity_(identity),
      cache_(cache),
      stop_(stop),
      driver_(MakeDriver(program.driver, program, stop)),
      short_wait_(FirstWait(program)) {}

std::vector<OutcomePtr> Runner::Ask(std::span<const std::string_view> inputs,
                                    const AskOptions& options) {
  std::vector<OutcomePtr> outcomes(inputs.size());
  if (options.alone && program_.command) {
    std::ranges::transform(inputs, outcomes.begin(), [this](std::string_view input) {
      return std::make_shared<Outcome>(RunAlone(program_, input, 2 * program_.limits.time, stop_));
    });
    if (!std::ranges::all_of(outcomes, &Outcome::ok)) RequireWorking(true);
    return outcomes;
  }
  const bool cached = !options.fresh && !options.alone;
  if (!cached && !inputs.empty()) driver_->Refresh();
  std::vector<std::string_view> unknown;
  std::vector<OutcomeCache::Key> keys;
  std::vector<bool> impatient;
  std::vector<size_t> answered_by(inputs.size());
  absl::flat_hash_map<OutcomeCache::Key, size_t> asked;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const OutcomeCache::Key key = OutcomeCache::KeyOf(identity_, inputs[i]);
    if (cached) outcomes[i] = cache_.Find(key);
    if (outcomes[i]) continue;
    answered_by[i] = cached ? asked.try_emplace(key, unknown.size()).first->second : unknown.size();
    if (answered_by[i] < unknown.size()) continue;
    unknown.push_back(inputs[i]);
    keys.push_back(key);
    impatient.push_back(!options.impatient.empty() && options.impatient[i]);
  }

  // Process by process, each output is cached at once, so that a stopped run loses none.
  const size_t step = program_.driver == DriverKind::kBatch ? unknown.size() : 1;
  std::vector<OutcomePtr> answers;
  std::vector<std::pair<size_t, bool>> failures;
  while (answers.size() < unknown.size()) {
    for (Outcome& outcome :
         driver_->Run(std::span(unknown).subspan(answers.size(), step), short_wait_)) {
      const size_t index = answers.size();
      bool certain = outcome.kind != Outcome::Kind::kHung;
      if (!certain && !(impatient[index] && *program_.has_hung)) {
        // One common hang must not eat the budget. A finding still has to outlast the full limit.
        const Seconds limit = program_.limits.time;
        outcome = driver_->Run(std::span(unknown).subspan(index, 1),
                               *program_.has_hung ? std::min(limit, 4 * short_wait_) : limit)[0];
        certain = true;
        if (outcome.kind == Outcome::Kind::kHung) *program_.has_hung = true;
        if (outcome.ok()) short_wait_ = std::min(2 * short_wait_, program_.limits.time / 2);
      }
      outcome.output.shrink_to_fit();
      answers.push_back(std::make_shared<Outcome>(std::move(outcome)));
      if (answers.back()->ok()) {
        cache_.Add(keys[index], answers.back());
      } else {
        failures.emplace_back(index, certain);
      }
    }
  }
  // A batch runs its failures last, whatever their place.
  if (!failures.empty() && (step > 1 || !answers.back()->ok())) RequireWorking(false);
  for (const auto& [index, certain] : failures) {
    if (certain) cache_.Add(keys[index], answers[index]);
  }
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (!outcomes[i]) outcomes[i] = answers[answered_by[i]];
  }
  return outcomes;
}

void Runner::RequireWorking(bool alone) {
  if (!program_.sample) return;
  const std::string_view sample = program_.sample->second;
  if (!alone && driver_->Run({&sample, 1}, program_.limits.time)[0].ok()) return;
  const Outcome outcome = RunSample(program_, sample, stop_);
  if (outcome.ok()) return;
  Fail("{} no longer formats a trivial sample ({}), so its failures were not counted: {}",
       program_.sample->first, outcome.ending, OneLine(FirstLine(outcome.message), 200));
}

OutcomePtr Runner::AskOne(std::string_view input, const AskOptions& options) {
  return Ask({&input, 1}, options)[0];
}

Outcome Runner::Glance(std::string_view input, Seconds time) {
  return std::move(driver_->Run({&input, 1}, time)[0]);
}

OutcomePtr Runner::Time(std::string_view input, Seconds time) {
  const auto key =
      OutcomeCache::KeyOf(Mix(identity_, static_cast<uint64_t>(1000 * time.count())), input);
  // Twice the limit is for confirming, which never goes by the cache.
  const bool cached = time <= program_.limits.time;
  if (OutcomePtr hung = cached ? cache_.Find(key) : nullptr) return hung;
  auto outcome = std::make_shared<const Outcome>(RunAlone(program_, input, time, stop_));
  if (!outcome->ok()) RequireWorking(true);
  if (outcome->kind == Outcome::Kind::kHung) cache_.Add(key, outcome);
  return outcome;
}

Seconds Runner::StartUpCpu(std::string_view sample) {
  const auto cpu = [&] { return RunAlone(program_, sample, program_.limits.time, stop_).cpu; };
  if (!start_up_cpu_) start_up_cpu_ = std::min({cpu(), cpu(), cpu()});
  return *start_up_cpu_;
}

}  // namespace fuzzd
