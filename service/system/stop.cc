#include "service/system/stop.h"

#include <csignal>

namespace fuzzd {
namespace {

std::atomic<bool> signalled = false;

}  // namespace

bool Stop::Requested() const { return Signalled() || Clock::now() >= deadline_.load(); }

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

}  // namespace fuzzd
