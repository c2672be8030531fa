// A run as JUnit XML: one test case for the sweep, and one for each finding.
#pragma once

#include <string>
#include "service/session/run.h"

namespace fuzzd {

std::string JUnitReport(const RunReport& report);

}  // namespace fuzzd
