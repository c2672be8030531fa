#pragma once

#include <chrono>
#include <string>

namespace fuzzd {

using Seconds = std::chrono::duration<double>;

// Reads "45s", "90m" or "1h30m". A bare number is minutes.
Seconds ParseDuration(const std::string& text);
std::string FormatDuration(Seconds duration);

}  // namespace fuzzd
