// Asks a program about inputs, never twice for the same one, and tells hangs from slow moments.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "service/target/cache.h"
#include "service/target/driver.h"

namespace fuzzd {

struct AskOptions {
  bool fresh = false;  // Ask even if the answer is known.
  // Use the real command line, in a fresh process, with twice the time. Implies `fresh`.
  bool alone = false;
  // For each input, if given: once the program has really hung, take a short wait for a hang. For
  // packs and shrinking candidates only, which are never stored as they are.
  std::vector<bool> impatient;
};

class Runner {
 public:
  // `identity` must differ between programs that share the cache.
  Runner(const Program& program, uint64_t identity, OutcomeCache& cache, const Stop& stop);

  std::vector<OutcomePtr> Ask(std::span<const std::string_view> inputs,
                              const AskOptions& options = {});
  OutcomePtr AskOne(std::string_view input, const AskOptions& options = {});

  // One try through the driver, for a caller that watches the clock. Its hang may be only slowness.
  Outcome Glance(std::string_view input, Seconds time);
  // One run of the real command line, with its CPU time. Only a hang is not waited for again.
  OutcomePtr Time(std::string_view input, Seconds time);
  // What such a run costs on next to no input.
  Seconds StartUpCpu(std::string_view sample);

 private:
  // Throws if the program fails on its sample too: one that cannot run has no bugs.
  void RequireWorking(bool alone);

  const Program& program_;
  const uint64_t identity_;
  OutcomeCache& cache_;
  const Stop& stop_;
  std::unique_ptr<Driver> driver_;
  Seconds short_wait_;

  std::optional<Seconds> start_up_cpu_;
};

}  // namespace fuzzd
