// The sole right to change a state's findings and cursors, with one target pinned.
#pragma once

#include <memory>
#include "service/oracle/workbench.h"
#include "service/session/config.h"
#include "service/session/state_lock.h"
#include "service/store/database.h"
#include "service/triage/baseline.h"

namespace fuzzd {

class Session {
 public:
  // `against` names a pin or an executable, or is empty.
  Session(StateLock lock, const Config& config, const TargetSpec& spec, const std::string& against,
          Stop& stop);

  const Path& state() const { return lock_.state(); }
  const Config& config() const { return config_; }
  Stop& stop() { return stop_; }
  SharedDatabase& db() { return db_; }
  Baseline& baseline() { return baseline_; }
  const Target& target() const { return *target_; }
  Variants& variants() { return variants_; }
  RunContext& context() { return context_; }
  std::optional<int64_t> reference_build() const { return reference_build_; }

 private:
  std::unique_ptr<Target> PinReference(const TargetSpec& spec, const std::string& against);

  const StateLock lock_;
  const Config& config_;
  Stop& stop_;
  Baseline baseline_;

  SharedDatabase db_;
  const std::unique_ptr<Target> target_;
  const std::unique_ptr<Target> against_;
  Variants variants_;
  std::optional<int64_t> reference_build_;
  RunContext context_;
};

}  // namespace fuzzd
