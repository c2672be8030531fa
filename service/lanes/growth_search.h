// Grows one shape until the target gives out or gets slow, and then measures the boundary.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generators/growth/fit.h"
#include "generators/pieces/vocabulary.h"
#include "service/oracle/judge.h"
#include "service/oracle/relation.h"
#include "service/target/runner.h"

namespace fuzzd {

struct GrowthLimits {
  uint32_t size = 0;
  uint32_t bytes = 0;
};

// What doubling the size showed, by the wall clock and through the fastest driver.
struct Screening {
  std::vector<uint32_t> passed;
  uint32_t failed = 0;  // The size that failed or ran out of time, or 0.
  bool seems_slow = false;

  bool is_suspect() const { return failed > 0 || seems_slow; }
};
Screening Screen(Judge& judge, const Shape& shape, GrowthLimits limits);

struct Boundary {
  uint32_t size = 0;
  Case input;
  Violation violation;
  std::string table;  // JSON: the CPU time of each stage at each size.
};

struct GrowthResult {
  int64_t runs = 0;
  std::optional<Boundary> boundary;
};
// On the real command line, by CPU time. `relation` judges a size against a smaller one.
GrowthResult Measure(Judge& judge, const Shape& shape, GrowthLimits limits,
                     const Screening& screening, const Relation* relation);

// The size is that of the input and the output together, as deep indentation alone makes an output
// quadratic. The cost is CPU seconds net of start-up, and never below the noise in those.
CostPoint CostOf(Runner& runner, const TargetLanguage& lang, std::string_view input,
                 const Outcome& outcome);

}  // namespace fuzzd
