// Standard error: messages, and a progress line that rewrites itself on a terminal.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <utility>

namespace fuzzd {

void LogLine(std::string_view line);

template <typename... Args>
void Log(fmt::format_string<Args...> format, Args&&... args) {
  LogLine(fmt::format(format, std::forward<Args>(args)...));
}

// Call it as often as there is news. Off a terminal it prints a plain line every few seconds.
void ShowProgress(std::string_view line);
void ClearProgress();
// From now on there is no progress line.
void MuteProgress();
// For what is looked at again and again.
void LogOnce(const std::string& line);

}  // namespace fuzzd
