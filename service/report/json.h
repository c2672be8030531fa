// The JSON that the command line and HTTP share.
#pragma once

#include "service/session/demonstration.h"
#include "service/session/run.h"
#include "service/store/status.h"
#include "service/system/json.h"

namespace fuzzd {

Json FindingJson(Database& db, const Finding& finding);
Json FindingsJson(Database& db, std::span<const Finding> page, size_t total);
Json VerdictJson(const Verdict& verdict);
Json ReproductionJson(Database& db, const Reproduction& reproduction);
Json DemonstrationJson(const Demonstration& shown);
// Both of those together.
Json ReplayJson(Database& db, const Reproduction& reproduction, const Demonstration& shown);
Json GateJson(const Gate& gate);
Json RunJson(const RunReport& report);

}  // namespace fuzzd
