// The JSON that the command line and HTTP share.
#pragma once

#include <nlohmann/json.hpp>
#include "service/session/demonstration.h"
#include "service/session/run.h"
#include "service/store/status.h"

namespace fuzzd {

using Json = nlohmann::ordered_json;

// With a final newline. Bytes that are not UTF-8 become U+FFFD.
std::string Dump(const Json& json);

template <typename T>
Json OrNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json FindingJson(Database& db, const Finding& finding);
Json FindingsJson(Database& db, std::span<const Finding> page, size_t total);
Json VerdictJson(const Verdict& verdict);
Json ReproductionJson(Database& db, const Reproduction& reproduction);
Json DemonstrationJson(const Demonstration& shown);
Json GateJson(const Gate& gate);
Json RunJson(const RunReport& report);
Json StatusJson(const std::vector<TargetStatus>& targets);

}  // namespace fuzzd
