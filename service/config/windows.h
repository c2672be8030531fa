// The hours of the day, in local time, in which the daemon sweeps.
#pragma once

#include <absl/time/time.h>

#include <optional>
#include <string>
#include <vector>

namespace fuzzd {

class Windows {
 public:
  // Each is like "22:00-06:00". Throws for one that is not.
  explicit Windows(const std::vector<std::string>& texts,
                   absl::TimeZone zone = absl::LocalTimeZone());

  struct Opening {
    absl::Time begin;
    absl::Time end;
  };
  // The window that holds `now` and lasts longest, or else the next. Empty if there are none.
  std::optional<Opening> CurrentOrNext(absl::Time now) const;

 private:
  struct Minutes {
    int begin = 0;
    int end = 0;  // Past a day's if it runs over midnight.
  };

  std::vector<Minutes> windows_;
  absl::TimeZone zone_;
};

}  // namespace fuzzd
