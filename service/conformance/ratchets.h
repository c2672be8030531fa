// Figures that may only get better.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/conformance/fixture.h"
#include "service/system/stop.h"

namespace fuzzd {

struct RatchetReading {
  std::string name;
  bool is_floor = false;
  double value = 0;
  std::optional<double> recorded;

  std::string_view keep() const { return is_floor ? "floor" : "ceiling"; }
};

// Needs no tool.
void CheckExemptions(const Suite& suite, Problems& problems);
// With `records`, also writes the figures that are better or new.
std::vector<RatchetReading> CheckRatchets(const Suite& suite, bool records, const Stop& stop,
                                          Problems& problems);

}  // namespace fuzzd
