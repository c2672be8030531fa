// The sole right to change a state's findings and cursors, with one target pinned.
#pragma once

#include <memory>
#include "service/oracle/workbench.h"
#include "service/session/config.h"
#include "service/session/state_lock.h"
#include "service/store/database.h"
#include "service/store/pins.h"
#include "service/triage/baseline.h"

namespace fuzzd {

class Session {
 public:
  // `against` names a pin or an executable, or is empty. Throws if the target cannot run.
  Session(StateLock lock, const Config& config, const TargetSpec& spec, const std::string& against,
          Stop& stop, PinUse use = PinUse::kLatest);

  const Path& state() const { return lock_.state(); }
  const Config& config() const { return config_; }
  Stop& stop() { return stop_; }
  SharedDatabase& db() { return db_; }
  const Target& target() const { return *target_; }
  Variants& variants() { return variants_; }
  RunContext& context() { return context_; }
  std::optional<int64_t> reference_build() const { return reference_build_; }

 private:
  std::unique_ptr<Target> PinReference(const TargetSpec& spec, const std::string& against);

  const StateLock lock_;
  const Config& config_;
  Stop& stop_;
  const Baseline baseline_;
  SharedDatabase db_;
  const std::unique_ptr<Target> target_;
  const std::unique_ptr<Target> against_;
  Variants variants_;
  std::optional<int64_t> reference_build_;
  RunContext context_;
};

}  // namespace fuzzd
