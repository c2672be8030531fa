// A run as SARIF 2.1.0, for a code host to show beside the formatter's source.
#pragma once

#include <string>

#include "service/run/run.h"

namespace fuzzd {

// Where a result is shown. Paths are written relative to `root`.
struct SarifPlaces {
  Path root;
  std::vector<Path> build;  // The files of the pin.
  Path baseline;            // For an entry that is stale.
  Path config;              // For a finding with no suspect under the root.
};

std::string SarifReport(const RunReport& report, const SarifPlaces& places);
// Of a run that has no report.
std::string SarifOfError(std::string_view cause);
std::string SarifOfNote(std::string_view note);

}  // namespace fuzzd
