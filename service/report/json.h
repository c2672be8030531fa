// The JSON that the command line and HTTP share.
#pragma once

#include "service/finding/demonstration.h"
#include "service/run/run.h"
#include "service/system/json.h"

namespace fuzzd {

// Without what takes a query.
Json OwnFieldsJson(const Finding& finding);
Json FindingJson(Database& db, const Finding& finding);
Json VerdictJson(const Verdict& verdict);
Json ReproductionJson(Database& db, const Reproduction& reproduction);
// With what the replay showed.
Json ReplayJson(Database& db, const Reproduction& reproduction, const Demonstration& shown);
Json GateJson(const Gate& gate);
Json RunJson(const RunReport& report);

}  // namespace fuzzd
