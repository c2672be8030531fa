#include "generators/base/long_work.h"

#include <ctime>
#include <utility>

namespace fuzzd {
namespace {

constexpr std::chrono::milliseconds kBrief(250);

thread_local std::function<void()> current_check;

}  // namespace

Supervision::Supervision(std::function<void()> check)
    : outer_(std::exchange(current_check, std::move(check))) {}

Supervision::~Supervision() { current_check = std::move(outer_); }

std::chrono::nanoseconds LongWork::Now() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

void LongWork::Check() const {
  if (Now() - start_ > kBrief && current_check) current_check();
}

}  // namespace fuzzd
