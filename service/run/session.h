// The sole right to change a state's findings and cursors, with one target pinned.
#pragma once

#include "generators/base/error.h"
#include "service/finding/baseline.h"
#include "service/finding/explainer.h"
#include "service/finding/gate.h"
#include "service/finding/recheck.h"
#include "service/run/reach.h"
#include "service/run/state_lock.h"
#include "service/store/pins.h"

namespace fuzzd {

// The keys of the config that a session needs.
struct SessionSettings {
  Path baseline;
  int keep_pins = 5;
  int shrink_percent = 35;  // Of a budget, while there is both sweeping and shrinking to do.
  std::vector<TagRule> tags;
};

// The reference is the target's own pin.
class SameBuild : public Error {
 public:
  using Error::Error;
};

class Session {
 public:
  // `against` names a pin or an executable, or is empty. Throws if the target cannot run.
  Session(StateLock lock, const SessionSettings& settings, const TargetSpec& spec,
          const std::string& against, Stop& stop, PinUse use = PinUse::kLatest);

  const Path& state() const { return lock_.state(); }
  const SessionSettings& settings() const { return settings_; }
  Stop& stop() { return stop_; }
  SharedDatabase& db() { return db_; }
  const Target& target() const { return *target_; }
  RunContext& context() { return context_; }

  Explainer& explainer() { return explainer_; }
  // Null if the target has no coverage.
  Reach* reach() { return reach_.get(); }

  // Also signs again what needs it.
  std::vector<Rechecked> Recheck(bool all, int jobs);
  void SignAgain(int jobs);
  Gate DecideGate() { return fuzzd::DecideGate(db_.alone(), context_, *target_); }

 private:
  // Returns its build.
  int64_t PinReference(const std::string& against);

  const StateLock lock_;
  const SessionSettings& settings_;
  Stop& stop_;
  const Baseline baseline_;
  SharedDatabase db_;
  const std::unique_ptr<Target> target_;
  RunContext context_;
  Explainer explainer_{db_, context_, *target_};
  std::unique_ptr<Reach> reach_;
};

}  // namespace fuzzd
