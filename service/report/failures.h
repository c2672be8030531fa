// All that fails a run, as text that a job's log can be read for.
#pragma once

#include <string>
#include "service/finding/gate.h"

namespace fuzzd {

// What goes wrong in each finding and each regression, a table of the findings, and one of the
// groups that wait to be shrunk. Once the judges are stopped, it leaves out the outputs.
std::string FailuresText(Database& db, Judges& judges, const Gate& gate);

}  // namespace fuzzd
