// How much of the time a lane has earned, and how much it has had.
#pragma once

#include <string>

#include "generators/base/duration.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

// A new finding, to the credit of the lane that led to it.
struct Discovery {
  std::string lane;
  std::string language;
  Oracle oracle = Oracle::kCrash;
  // Those of this run, with itself, that have its language and oracle, and need a comment if it
  // does.
  int alike = 1;

  double Worth() const;
};

// What some time has brought. Older time counts for less.
struct Yield {
  double worth = 0;
  Seconds time{};
};

class Share {
 public:
  explicit Share(double weight) : weight_(weight) {}

  // The time that it has had, over what it is due. The least goes next.
  double debt(Seconds more = {}) const { return debt_ + more.count() / (weight_ * boost_); }
  const Yield& yield() const { return yield_; }

  void Delay(double debt) { debt_ += debt; }
  void Charge(Seconds time);
  void Reward(double worth) { yield_.worth += worth; }
  // Its weight grows or shrinks by how it fares against all lanes together.
  void CompareWith(const Yield& all);

 private:
  const double weight_;
  double boost_ = 1;
  double debt_ = 0;
  Yield yield_;
};

}  // namespace fuzzd
