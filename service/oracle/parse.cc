// The oracles for a target that prints a tree, in place of source.
#include <optional>

#include "generators/base/error.h"
#include "service/oracle/evidence.h"
#include "service/oracle/judge.h"
#include "service/system/json.h"

namespace fuzzd {
namespace {

bool NamesComments(std::string_view name) {
  static const Regex kComments("(?i)comment|trivia");
  return kComments.Finds(name);
}

std::string KindOf(const Json& node) {
  for (const char* key : {"type", "kind"}) {
    if (node.is_object() && node.contains(key) && node[key].is_string()) return node[key];
  }
  return "";
}

// Takes out all that may rightly follow from comments and positions. Returns whether any is left,
// as a parser may add a member only to hold those.
bool Strip(Json& value, const TreeRules& rules) {
  if (value.is_number() || value.is_null() || NamesComments(KindOf(value))) return false;
  if (!value.is_structured()) return true;
  for (auto member = value.begin(); member != value.end();) {
    const bool ignored = value.is_object() && (NamesComments(member.key()) ||
                                               Contains(rules.ignored_keys, member.key()));
    member = !ignored && Strip(*member, rules) ? std::next(member) : value.erase(member);
  }
  return !value.empty();
}

Json Essence(std::string_view output, const TreeRules& rules) {
  Json tree = ParseJson(output);
  if (const Json* diagnostics = FindPointer(tree, rules.diagnostics)) {
    Json codes = Json::array();
    for (const Json& diagnostic : *diagnostics) {
      const Json* code = FindPointer(diagnostic, rules.code);
      codes.push_back(code == nullptr ? "a diagnostic" : Brief(*code));
    }
    tree[Json::json_pointer(rules.diagnostics)] = codes;
  }
  return Strip(tree, rules) ? tree : Json();
}

// The node kind and the member at the first difference.
std::optional<std::string> JsonDifference(const Json& a, const Json& b, const std::string& place) {
  if (a.is_array() && b.is_array() && a.size() == b.size()) {
    for (size_t i = 0; i < a.size(); ++i) {
      if (auto found = JsonDifference(a[i], b[i], place)) return found;
    }
    return std::nullopt;
  }
  if (!a.is_object() || !b.is_object() || KindOf(a) != KindOf(b))
    return a == b ? std::nullopt : std::optional(place);
  const std::string prefix = KindOf(a).empty() ? "" : KindOf(a) + ".";
  for (const auto& [key, value] : a.items()) {
    if (!b.contains(key)) return prefix + key;
    if (auto found = JsonDifference(value, b[key], prefix + key)) return found;
  }
  for (const auto& [key, value] : b.items()) {
    if (!a.contains(key)) return prefix + key;
  }
  return std::nullopt;
}

}  // namespace

void ExamineTree(const TreeRules& rules, Evidence& evidence) {
  Verdict& verdict = evidence.verdict;
  if (!Json::accept(verdict.first->output)) {
    verdict.violations.push_back({.oracle = Oracle::kOutputUnparsable,
                                  .detail = "the output is not JSON",
                                  .note = "the output is not JSON"});
    return;
  }
  if (evidence.twin == nullptr) return;
  std::optional<std::string> place;
  try {
    place = JsonDifference(Essence(verdict.of_twin->output, rules),
                           Essence(verdict.first->output, rules), "the root");
  } catch (const Error&) {
    verdict.skip = Skip::kSeedFails;  // It is nested too deeply to compare.
  }
  if (!place) return;
  const bool of_whitespace = evidence.relation == &Relation::kWhitespace;
  verdict.violations.push_back(
      {.oracle = of_whitespace ? Oracle::kWhitespaceSensitive : Oracle::kMeaningChanged,
       .detail = "the tree changes at " + OneLine(*place, 80),
       .note = fmt::format("{} changes the tree at {}", of_whitespace ? "whitespace" : "a comment",
                           OneLine(*place, 80))});
}

}  // namespace fuzzd
