#include "service/daemon/watch.h"

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/config/suites.h"
#include "service/conformance/collection.h"
#include "service/daemon/suite_runner.h"
#include "service/run/corpus.h"
#include "service/target/launchers.h"

namespace fuzzd {
namespace {

// Only a survey shows that a command leads to other files now, and it may start processes.
constexpr Seconds kSurveyInterval(30);
constexpr double kRestPerListing = 50;

template <typename T>
bool Replaces(std::optional<T>& held, const T& value) {
  return std::exchange(held, value).value_or(value) != value;
}

// A suite that cannot be read has changed if the cause has.
std::string StampOfSuite(const Suite& suite, const Stop& stop) {
  try {
    return Collection::Read(AsTheDaemonRuns(suite), stop).stamp;
  } catch (const Error& error) {
    return error.what();
  }
}

std::unique_ptr<Target> Survey(const TargetSpec& spec, const Stop& stop) {
  const TargetSpec real = WithRealProgram(spec, stop);
  return std::make_unique<Target>(real, SurveyPin(real, FileStamp, stop));
}

}  // namespace

bool IsAbsent(const TargetSpec& spec) {
  try {
    Survey(spec, Stop());
    return false;
  } catch (const Error&) {
    return true;
  } catch (const Stopped&) {
    return false;
  }
}

std::string Watch::BuildStamp() const {
  std::string stamp;
  if (!target_) return stamp;
  for (const PinnedFile& file : target_->pin().files) {
    stamp += FileStamp(file.path);
    // The name may be a link that is turned to another build.
    if (Path(file.name).is_absolute()) stamp += FileStamp(file.name);
  }
  return stamp;
}

bool Watch::BuildChanged(const TargetSpec& spec, const Stop& stop) {
  if (target_ && Clock::now() < next_survey_ && BuildStamp() == build_) return false;
  const Clock::time_point start = Clock::now();
  try {
    target_ = Survey(spec, stop);
    absence_.clear();
  } catch (const Error& error) {
    target_.reset();
    absence_ = error.what();
  }
  next_survey_ = After(std::max(kSurveyInterval, Since(start) * kRestPerListing));
  if (!Replaces(build_, BuildStamp())) return false;
  inputs_.build.reset();
  return true;
}

SuiteInputs Watch::InputsOfSuites(const Stop& stop) {
  if (!target_) return {.build = ""};
  if (!inputs_.build && !inputs_.stamps.empty()) {
    try {
      inputs_.build = Target::Surveyed(target_->spec(), stop)->build();
    } catch (const Error&) {
      inputs_.build = "";  // It is changing.
    }
  }
  return inputs_;
}

bool Watch::CorpusChanged(const std::vector<Suite>& suites, Seconds every, const Stop& stop) {
  const Clock::time_point start = Clock::now();
  if (!target_ || start < next_listing_) return false;
  uint64_t stamp = 0;
  try {
    if (!target_->spec().corpus.empty()) {
      for (const CorpusFile& file : ListCorpus(*target_, target_->spec().corpus, stop))
        stamp += Hash64(file.path + FileStamp(file.path));
    }
  } catch (const Error& error) {
    stamp += Hash64(error.what());
  }
  inputs_.stamps.clear();
  for (const Suite& suite : suites) {
    inputs_.stamps[suite.name] = StampOfSuite(suite, stop);
    stamp += Hash64(inputs_.stamps[suite.name]);
  }
  next_listing_ = After(std::max(every, Since(start) * kRestPerListing));
  return Replaces(corpus_, stamp);
}

std::map<std::string, SuiteInputs> SuiteWatch::Look(const Config& config) {
  const std::lock_guard lock(mutex_);
  const Stop stop;
  std::map<std::string, SuiteInputs> all;
  for (const auto& [name, spec] : config.targets) {
    const std::vector<Suite> suites = SuitesOfTarget(config, name);
    if (suites.empty()) continue;
    Watch& watch = watches_[name];
    watch.BuildChanged(spec, stop);
    watch.CorpusChanged(suites, config.daemon.settle, stop);
    all[name] = watch.InputsOfSuites(stop);
  }
  return all;
}

}  // namespace fuzzd
