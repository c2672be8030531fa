// The programs next to a reproduction: the shrinker's last candidates, its twin, and the variants
// that its pattern was found with. A run that has just shrunk it has most of their outputs cached.
#pragma once

#include <vector>

#include "service/oracle/judge.h"

namespace fuzzd {

struct Neighbour {
  Case one;
  OutcomePtr first;
};

// In each list, those that differ least from it come first.
struct Neighbourhood {
  std::vector<Neighbour> near_misses;  // They pass.
  std::vector<Neighbour> failing;      // They have its symptom.
};

// It looks no further once it has `enough` near misses.
Neighbourhood NeighbourhoodOf(Judge& judge, const Case& reproduction, const Violation& violation,
                              size_t enough);

}  // namespace fuzzd
