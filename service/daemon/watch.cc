#include "service/daemon/watch.h"

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/conformance/collection.h"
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

}  // namespace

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
    const TargetSpec real = WithRealProgram(spec, stop);
    target_ = std::make_unique<Target>(real, SurveyPin(real, FileStamp, stop));
  } catch (const Error&) {
    target_.reset();  // Its turn reports the cause.
  }
  next_survey_ = After(std::max(kSurveyInterval, Since(start) * kRestPerListing));
  return Replaces(build_, BuildStamp());
}

bool Watch::CorpusChanged(const std::vector<Suite>& suites, Seconds every, const Stop& stop) {
  const Clock::time_point start = Clock::now();
  if (!target_ || start < next_listing_) return false;
  uint64_t stamp = 0;
  const auto add = [&](const std::function<void()>& list) {
    try {
      list();
    } catch (const Error& error) {
      stamp += Hash64(error.what());
    }
  };
  add([&] {
    if (target_->spec().corpus.empty()) return;
    for (const CorpusFile& file : ListCorpus(*target_, target_->spec().corpus, stop))
      stamp += Hash64(file.path + FileStamp(file.path));
  });
  for (const Suite& suite : suites)
    add([&] { stamp += Hash64(Collection::Read(suite, stop).stamp); });
  next_listing_ = After(std::max(every, Since(start) * kRestPerListing));
  return Replaces(corpus_, stamp);
}

}  // namespace fuzzd
