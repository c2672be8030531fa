#include "service/config/windows.h"

#include <algorithm>
#include <cstdio>

#include "generators/base/error.h"
#include "generators/base/regex.h"

namespace fuzzd {
namespace {

constexpr int kMinutesPerDay = 24 * 60;

}  // namespace

Windows::Windows(const std::vector<std::string>& texts, absl::TimeZone zone) : zone_(zone) {
  static const Regex kWindow(
      R"(^ *(([01]?\d|2[0-3]):[0-5]\d|24:00) *(-|–) *(([01]?\d|2[0-3]):[0-5]\d|24:00) *$)");
  static const Regex kNumber(R"((\d+))");
  for (const std::string& text : texts) {
    if (!kWindow.Finds(text)) Fail("'{}' is not a window; write it like 22:00-06:00", text);
    const Strings numbers = kNumber.Captures(text);
    const auto minutes = [&](size_t i) {
      return (std::stoi(numbers[i]) * 60 + std::stoi(numbers[i + 1])) % kMinutesPerDay;
    };
    windows_.push_back({minutes(0), minutes(2) + (minutes(2) <= minutes(0) ? kMinutesPerDay : 0)});
  }
}

std::optional<Windows::Opening> Windows::CurrentOrNext(absl::Time now) const {
  std::vector<Opening> openings;
  for (const int day : {-1, 0, 1}) {
    const absl::CivilMinute midnight = absl::ToCivilDay(now, zone_) + day;
    for (const Minutes& window : windows_) {
      const Opening opening{absl::FromCivil(midnight + window.begin, zone_),
                            absl::FromCivil(midnight + window.end, zone_)};
      if (now < opening.end) openings.push_back(opening);
    }
  }
  if (openings.empty()) return std::nullopt;
  return std::ranges::min(openings, {}, [&](const Opening& one) {
    return std::pair(std::max(one.begin, now), now - one.end);
  });
}

}  // namespace fuzzd
