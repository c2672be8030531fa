// Notices that a target's build or corpus has changed, without reading any of their files.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "service/conformance/suite.h"
#include "service/target/target.h"

namespace fuzzd {

class Watch {
 public:
  // The first call of either only takes note.
  bool BuildChanged(const TargetSpec& spec, const Stop& stop);
  // The suites' files count too. Looks no more often than `every`, and more rarely at a corpus that
  // is slow to list.
  bool CorpusChanged(const std::vector<Suite>& suites, Seconds every, const Stop& stop);

  // The next looks are thorough, as the description may have changed.
  void Hasten() { next_survey_ = next_listing_ = {}; }

 private:
  std::string BuildStamp() const;

  std::unique_ptr<Target> target_;  // Null if it cannot be found.
  std::optional<std::string> build_;
  std::optional<uint64_t> corpus_;
  Clock::time_point next_survey_;
  Clock::time_point next_listing_;
};

}  // namespace fuzzd
