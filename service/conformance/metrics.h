// Figures of an output, held to those of a reference, and the ledger of those that are not.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "service/conformance/trial.h"

namespace fuzzd {

struct Deviation {
  std::string case_id;
  std::string metric;
  double value = 0;
  Location place;
};

// Empty if there is no path.
std::vector<Deviation> ReadDeviations(const Path& file);

struct Metrics {
  struct Tolerance {
    double absolute = 0;
    double relative = 0;
  };

  std::string tool;
  std::string reference;
  std::map<std::string, Tolerance> tolerances;
  std::vector<Deviation> deviations;  // This case's.

  // All but the tool and the reference.
  static Metrics Read(const Table& table, const Suite& suite, const std::string& case_id);
  void Check(FixtureTrial& trial, std::string_view output) const;
};

}  // namespace fuzzd
