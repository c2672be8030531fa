#include "service/system/log.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <mutex>
#include <set>

#include "generators/base/text.h"
#include "service/system/stop.h"

namespace fuzzd {
namespace {

constexpr Seconds kPlainInterval(5);

std::mutex mutex;
bool progress_shown = false;
bool progress_muted = false;

void Show(std::string_view text) { (void)std::fwrite(text.data(), 1, text.size(), stderr); }

void EraseProgress() {
  if (std::exchange(progress_shown, false)) Show("\r\033[K");
}

}  // namespace

void LogLine(std::string_view line) {
  const std::lock_guard lock(mutex);
  EraseProgress();
  Show(Printable(line) + "\n");
}

void ShowProgress(std::string_view line) {
  const std::lock_guard lock(mutex);
  if (progress_muted) return;
  static Clock::time_point last = Clock::now();
  if (winsize size{}; ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0) {
    EraseProgress();
    Show(OneLine(line, (size.ws_col > 8 ? size.ws_col : 80) - 4));
    progress_shown = true;
  } else if (Since(last) >= kPlainInterval) {
    last = Clock::now();
    Show(Printable(line) + "\n");
  }
}

void ClearProgress() {
  const std::lock_guard lock(mutex);
  EraseProgress();
}

void MuteProgress() {
  const std::lock_guard lock(mutex);
  progress_muted = true;
}

void LogOnce(const std::string& line) {
  static std::set<std::string> said;
  std::unique_lock lock(mutex);
  const bool is_new = said.insert(line).second;
  lock.unlock();
  if (is_new) LogLine(line);
}

}  // namespace fuzzd
