// Notices that a target's build, corpus or suites have changed.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "service/conformance/suite.h"
#include "service/report/suite_status.h"
#include "service/target/target.h"

namespace fuzzd {

// Whether the target's build cannot be found now.
bool IsAbsent(const TargetSpec& spec);

class Watch {
 public:
  // The first call of either only takes note.
  bool BuildChanged(const TargetSpec& spec, const Stop& stop);
  // The suites' files count too. Looks no more often than `every`, and more rarely at a corpus that
  // is slow to list.
  bool CorpusChanged(const std::vector<Suite>& suites, Seconds every, const Stop& stop);

  // Why the last look did not find the build, or empty.
  const std::string& absence() const { return absence_; }
  // What the suites would be run on now. It hashes a build that has changed.
  SuiteInputs InputsOfSuites(const Stop& stop);

  // The next looks are thorough, as the description may have changed.
  void Hasten() {
    next_survey_ = next_listing_ = {};
    inputs_.build.reset();
  }

 private:
  std::string BuildStamp() const;

  std::unique_ptr<Target> target_;  // Null if it cannot be found.
  std::string absence_;
  SuiteInputs inputs_;
  std::optional<std::string> build_;
  std::optional<uint64_t> corpus_;
  Clock::time_point next_survey_;
  Clock::time_point next_listing_;
};

// For a process that has no daemon to keep watch, and whose config does not change. Thread-safe.
class SuiteWatch {
 public:
  // By target.
  std::map<std::string, SuiteInputs> Look(const Config& config);

 private:
  std::mutex mutex_;
  std::map<std::string, Watch> watches_;
};

}  // namespace fuzzd
