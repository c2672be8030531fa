// Lets a thread's owner end computations that know nothing of deadlines or signals.
#pragma once

#include <chrono>
#include <functional>

namespace fuzzd {

// While it lives, long work on this thread calls `check`, which throws to end that work.
class Supervision {
 public:
  explicit Supervision(std::function<void()> check);
  Supervision(const Supervision&) = delete;
  Supervision& operator=(const Supervision&) = delete;
  ~Supervision();

 private:
  std::function<void()> outer_;
};

// One computation whose length depends on its input. A brief one is never ended, so that a thread
// that was told to stop can still put its results in order.
class LongWork {
 public:
  // Cheap enough for an inner loop.
  void Check() const;

 private:
  std::chrono::nanoseconds start_ = Now();

  static std::chrono::nanoseconds Now();
};

}  // namespace fuzzd
