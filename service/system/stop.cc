#include "service/system/stop.h"

#include <algorithm>
#include <csignal>
#include <thread>

namespace fuzzd {
namespace {

std::atomic<bool> signalled = false;

}  // namespace

bool Stop::Requested() const {
  return requested_ || Signalled() || Clock::now() >= deadline_.load();
}

void Stop::Check() const {
  if (Requested()) throw Stopped();
}

void Stop::CatchSignals() {
  struct sigaction action{};
  action.sa_handler = [](int) { signalled = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool Stop::Signalled() { return signalled; }

bool Stop::Sleep(Seconds time) {
  const Clock::time_point end = After(time);
  while (!Signalled() && Clock::now() < end)
    std::this_thread::sleep_until(std::min(end, After(Seconds(0.1))));
  return !Signalled();
}

}  // namespace fuzzd
