#include "service/conformance/tree_match.h"

#include <algorithm>
#include <cmath>

namespace fuzzd {
namespace {

// JSON has no such numbers, so a parser prints null for them, as JavaScript does, or their names.
std::optional<std::string> DepartureFromNonFinite(double expected, const Json& actual,
                                                  const std::string& path) {
  const std::string name = std::isnan(expected) ? "NaN" : expected < 0 ? "-Infinity" : "Infinity";
  if (actual.is_null() || actual == name) return std::nullopt;
  return fmt::format("{} is {}; expected the number {}, as null or \"{}\"", path, Brief(actual),
                     name, name);
}

// The first place at which `expected` is no deep subset of `actual`.
std::optional<std::string> Departure(const Json& expected, const Json& actual,
                                     const std::string& path) {
  if (expected.is_object() && actual.is_object()) {
    for (const auto& [key, value] : expected.items()) {
      const std::string member = fmt::format("{}.{}", path, key);
      if (!actual.contains(key))
        return fmt::format("{} is missing; expected {}", member, Brief(value));
      if (auto found = Departure(value, actual[key], member)) return found;
    }
    return std::nullopt;
  }
  if (expected.is_array() && actual.is_array()) {
    if (expected.size() != actual.size())
      return fmt::format("{} has {}; expected {}", path, Count(std::ssize(actual), "item"),
                         expected.size());
    for (size_t i = 0; i < expected.size(); ++i) {
      if (auto found = Departure(expected[i], actual[i], fmt::format("{}[{}]", path, i)))
        return found;
    }
    return std::nullopt;
  }
  if (expected.is_number_float() && !std::isfinite(expected.get<double>()))
    return DepartureFromNonFinite(expected.get<double>(), actual, path);
  if (expected == actual) return std::nullopt;
  return fmt::format("{} is {}; expected {}", path, Brief(actual), Brief(expected));
}

// Without the extra keys, which would bury the difference.
Json Pruned(const Json& actual, const Json& expected) {
  Json pruned = actual.is_object() ? Json::object() : Json::array();
  if (actual.is_object() && expected.is_object()) {
    for (const auto& [key, value] : expected.items()) {
      if (actual.contains(key)) pruned[key] = Pruned(actual[key], value);
    }
    return pruned;
  }
  if (!actual.is_array() || !expected.is_array()) return actual;
  for (size_t i = 0; i < actual.size(); ++i)
    pruned.push_back(i < expected.size() ? Pruned(actual[i], expected[i]) : actual[i]);
  return pruned;
}

const Json& ListAt(const Json& json, const std::string& pointer, std::string_view key) {
  const Json* list = FindPointer(json, pointer);
  if (list == nullptr || !list->is_array())
    Fail("it has no list at '{}'; see `{}` in the target's `tree`", pointer, key);
  return *list;
}

void CheckNodes(FixtureTrial& trial, const ExpectedTree& expected, const Json& answer,
                const std::string& when) {
  if (!expected.tree) return;
  const TreeRules& rules = trial.dialect().spec().tree;
  const Json& pages = ListAt(answer, rules.pages, "pages");
  const Json& actual =
      expected.is_all_pages || pages.empty() ? pages : ListAt(pages[0], rules.children, "children");
  const std::string name = expected.is_all_pages ? "pages" : "ast";
  if (const auto found = Departure(*expected.tree, actual, name))
    trial.Fail("tree", when + *found,
               Mismatch{Dump(*expected.tree), Dump(Pruned(actual, *expected.tree)), "json"});
}

std::string Describe(const std::vector<ExpectedDiagnostic>& diagnostics) {
  Strings names;
  for (const auto& [code, level] : diagnostics)
    names.push_back(Brief(code) + (level.is_null() ? "" : fmt::format(" ({})", Brief(level))));
  return Join(names, ", ");
}

void CheckDiagnostics(FixtureTrial& trial, const ExpectedTree& expected, const Json& answer,
                      const std::string& when) {
  const TreeRules& rules = trial.dialect().spec().tree;
  const auto at = [](const Json& json, const std::string& pointer) {
    const Json* found = FindPointer(json, pointer);
    return found == nullptr ? Json() : *found;
  };
  std::vector<ExpectedDiagnostic> extra;
  if (!at(answer, rules.diagnostics).is_null()) {
    for (const Json& one : ListAt(answer, rules.diagnostics, "diagnostics"))
      extra.push_back({at(one, rules.code), at(one, rules.level)});
  }
  // One that takes any level must not use up the match of one that names it.
  std::vector<ExpectedDiagnostic> wanted = expected.diagnostics;
  std::ranges::stable_partition(wanted, [](const auto& one) { return !one.level.is_null(); });
  std::vector<ExpectedDiagnostic> missing;
  for (const ExpectedDiagnostic& one : wanted) {
    const auto match = std::ranges::find_if(extra, [&](const ExpectedDiagnostic& other) {
      return other.code == one.code && (one.level.is_null() || other.level == one.level);
    });
    if (match == extra.end()) {
      missing.push_back(one);
    } else {
      extra.erase(match);
    }
  }
  Strings parts;
  if (!missing.empty()) parts.push_back("missing " + Describe(missing));
  if (!extra.empty()) parts.push_back("unexpected " + Describe(extra));
  if (!parts.empty()) trial.Fail("diagnostics", when + Join(parts, "; "));
}

}  // namespace

void CheckTree(FixtureTrial& trial, const ExpectedTree& expected, const std::string& output,
               const std::string& when) {
  try {
    const Json answer = ParseJson(output);
    trial.MoveTo(expected.tree_line);
    CheckNodes(trial, expected, answer, when);
    trial.MoveTo(expected.diagnostics_line);
    CheckDiagnostics(trial, expected, answer, when);
  } catch (const Error& error) {
    trial.Fail("runs", fmt::format("{}the output is no JSON tree: {}", when, error.what()));
  }
}

}  // namespace fuzzd
