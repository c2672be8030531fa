#include "service/learn/formatter.h"

#include <algorithm>
#include <atomic>

#include "service/system/threads.h"
#include "service/target/languages.h"

namespace fuzzd {

Formatter::Formatter(const TargetSpec& spec, const std::string& file_name, int jobs, Stop& stop)
    : target_(Target::InPlace(
          spec.With(fmt::format("languages = {}\nfile_names = {{ {} = {} }}",
                                ToTomlList({NoLanguage()}), LoadLanguage(NoLanguage()).name(),
                                ToTomlString(file_name))),
          stop)),
      jobs_(jobs),
      stop_(stop),
      program_(target_->languages()[0]->PlainProgram()) {}

Outputs Formatter::Ask(const Strings& inputs) {
  constexpr int kMostHangs = 20;
  std::vector<std::pair<const std::string, Output>*> open;
  for (const std::string& input : inputs) {
    if (const auto [entry, is_new] = answers_.try_emplace(input); is_new) open.push_back(&*entry);
  }
  std::atomic<size_t> next = 0;
  RunThreads(std::clamp(static_cast<int>(open.size()), 1, jobs_), stop_, [&](int /*thread*/) {
    const std::unique_ptr<Driver> driver = MakeDriver(DriverKind::kProcess, program_, stop_);
    for (size_t index = next++; index < open.size(); index = next++) {
      const std::string_view input = open[index]->first;
      Outcome outcome = std::move(driver->Run({&input, 1}, program_.limits.time)[0]);
      if (outcome.kind == Outcome::Kind::kHung && ++hangs_ == kMostHangs)
        Fail("{} has hung on {} inputs, such as {}; if it is only slow, give --timeout",
             target_->spec().name, kMostHangs, OneLine(input, 200));
      if (outcome.ok()) open[index]->second = std::move(outcome.output);
    }
  });
  stop_.Check();
  Outputs answers;
  for (const std::string& input : inputs) answers.push_back(answers_.at(input));
  return answers;
}

Outcome Formatter::RunAlone(std::string_view input) const {
  return RunSample(program_, input, stop_);
}

void Formatter::WarmUp(const std::string& input) {
  const Clock::time_point start = Clock::now();
  const Outcome plain = RunAlone(input);
  program_.launch = program_.start_up = Since(start);
  if (target_->spec().driver != DriverKind::kProcess) TryForking(program_, input, plain, stop_);
}

size_t Formatter::Afford(size_t trials) const {
  constexpr Seconds kQuickTrial(0.008);
  constexpr double kLeastShare = 0.125;
  const double share = std::clamp(kQuickTrial * jobs_ / program_.launch, kLeastShare, 1.0);
  return static_cast<size_t>(share * static_cast<double>(trials));
}

}  // namespace fuzzd
