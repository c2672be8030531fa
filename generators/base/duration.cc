#include "generators/base/duration.h"

#include <absl/time/time.h>

#include "generators/base/error.h"

namespace fuzzd {

Seconds ParseDuration(const std::string& text) {
  const bool bare = text.find_first_not_of("0123456789.") == std::string::npos;
  absl::Duration duration;
  if (!absl::ParseDuration(bare ? text + "m" : text, &duration) ||
      duration <= absl::ZeroDuration() || duration > absl::Hours(24 * 366)) {
    Fail("'{}' is not a duration above zero and up to a year; write it like 45s, 90m or 1h30m",
         text);
  }
  return Seconds(absl::ToDoubleSeconds(duration));
}

std::string FormatDuration(Seconds duration) {
  const absl::Duration unit = duration < Seconds(10) ? absl::Milliseconds(100) : absl::Seconds(1);
  return absl::FormatDuration(absl::Ceil(absl::Seconds(duration.count()), unit));
}

}  // namespace fuzzd
