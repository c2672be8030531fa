// A run as JUnit XML: one test case for the sweep, and one for each finding.
#pragma once

#include <string>

#include "service/run/run.h"

namespace fuzzd {

std::string JUnitReport(const RunReport& report);
// Of a run that has no report.
std::string JUnitOfError(std::string_view cause);
std::string JUnitOfNote(std::string_view note);

}  // namespace fuzzd
