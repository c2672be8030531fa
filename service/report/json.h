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

inline Json UnlessEmpty(const std::string& text) { return text.empty() ? Json() : Json(text); }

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
