// When to give up on work in progress: at a deadline, on request, or on SIGINT or SIGTERM.
#pragma once

#include <atomic>
#include <chrono>
#include <exception>

#include "generators/base/duration.h"

namespace fuzzd {

using Clock = std::chrono::steady_clock;
inline constexpr Clock::time_point kNever = Clock::time_point::max();

inline Clock::time_point After(Seconds wait, Clock::time_point from = Clock::now()) {
  return from + std::chrono::duration_cast<Clock::duration>(wait);
}
inline Seconds Since(Clock::time_point start) { return Clock::now() - start; }

// Unwinds work that was stopped. Nothing that it had not committed counts.
class Stopped : public std::exception {
 public:
  const char* what() const noexcept override { return "stopped"; }
};

class Stop {
 public:
  void SetDeadline(Clock::time_point deadline) { deadline_ = deadline; }
  // For good, whatever the deadline.
  void Request() { requested_ = true; }
  bool Requested() const;
  void Check() const;

  // From now on the first SIGINT or SIGTERM requests every Stop; the second ends the process.
  static void CatchSignals();
  static bool Signalled();
  // Returns false, and early, after such a signal.
  static bool Sleep(Seconds time);

 private:
  std::atomic<Clock::time_point> deadline_ = kNever;
  std::atomic<bool> requested_ = false;
};

}  // namespace fuzzd
