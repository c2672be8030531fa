#include "service/oracle/instruments.h"

#include <nlohmann/json.hpp>

#include <map>
#include <set>
#include <utility>

#include "generators/base/error.h"

namespace fuzzd {
namespace {

// Calls `visit` with each entry of the list under `key`.
template <typename Visit>
void ReadEntries(const Outcome& outcome, const char* command, const char* key, Visit visit) {
  if (!outcome.ok()) {
    Fail("the target's {} command failed ({}): {}", command, outcome.ending,
         FirstLine(outcome.message));
  }
  try {
    for (const nlohmann::json& entry :
         nlohmann::json::parse(outcome.output).at(key).get<std::vector<nlohmann::json>>()) {
      visit(entry);
    }
  } catch (const nlohmann::json::exception& error) {
    Fail(R"(the target's {} command did not print {{"{}": [...]}} in the documented form: {})",
         command, key, error.what());
  }
}

// For each decision and place, the choices in the order in which they were made.
using Trace = std::map<std::pair<std::string, std::string>, Strings>;

Trace ReadTrace(const Outcome& outcome) {
  Trace trace;
  ReadEntries(outcome, "trace", "decisions", [&](const nlohmann::json& entry) {
    trace[{entry.at("name").get<std::string>(), entry.value("at", nlohmann::json()).dump()}]
        .push_back(entry.at("choice").dump());
  });
  return trace;
}

}  // namespace

Strings FlippedDecisions(const Outcome& first, const Outcome& second) {
  const Trace other = ReadTrace(second);
  std::set<std::string> names;
  for (const auto& [key, choices] : ReadTrace(first)) {
    const auto found = other.find(key);
    if (found != other.end() && found->second != choices) names.insert(key.first);
  }
  return {names.begin(), names.end()};
}

std::vector<AuditRoot> AuditRoots(const Outcome& audit) {
  std::vector<std::pair<std::string, AuditRoot>> all;
  std::map<std::string, std::string> causes;
  ReadEntries(audit, "audit", "disagreements", [&](const nlohmann::json& entry) {
    const std::string id = entry.at("id").dump();
    all.push_back({id, {entry.at("kind").get<std::string>(), entry.value("message", "")}});
    causes[id] = entry.value("caused_by", nlohmann::json()).dump();
  });
  std::map<std::string, int> followers;
  for (const auto& [id, entry] : all) {
    // A chain that comes round again has the least id of its ring as its root.
    Strings chain = {id};
    while (causes.contains(causes[chain.back()]) && !Contains(chain, causes[chain.back()])) {
      chain.push_back(causes[chain.back()]);
    }
    const auto ring = std::ranges::find(chain, causes[chain.back()]);
    ++followers[ring == chain.end() ? chain.back() : *std::min_element(ring, chain.end())];
  }
  std::vector<AuditRoot> roots;
  for (auto& [id, entry] : all) {
    if (!followers.contains(id)) continue;
    entry.propagated = followers[id] - 1;
    roots.push_back(std::move(entry));
  }
  return roots;
}

}  // namespace fuzzd
