// Shrinks small failing cases in step, so that their candidates share the target's start-up. It
// knows nothing of processes or SQL.
//
// There is one order on inputs, and one gate that every candidate passes through. The first
// candidate that reproduces is taken, so the result does not depend on the size of the batches.
#pragma once

#include <cstdint>
#include <vector>

#include "generators/syntax/language.h"
#include "service/reduce/failing_case.h"

namespace fuzzd {

class Legality;

enum class Effort : uint8_t {
  kIsolate,  // Only cut away what is far from the probe, and simplify its comments.
  kFull,
};

struct ShrinkJob {
  FailingCase failing;
  // The probe must keep both of the tokens beside it, not just one. For symptoms that say too
  // little to notice a slip into another bug.
  bool keep_both_sides = true;
  // If given, no step may add to what these rules object to.
  const Legality* legality = nullptr;
  // The rules judge only small inputs, and each within the wrapper that suits it best.
  bool may_be_fragment = false;
};

// Replaces each failing case by the smallest found, also if `reproduces` throws. `width` is the
// number of candidates to put into one batch, though every job gets at least one.
void Shrink(const Language& language, std::vector<ShrinkJob>& jobs, Effort effort, size_t width,
            const Predicate& reproduces);

}  // namespace fuzzd
