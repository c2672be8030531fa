#include "service/oracle/verdict.h"

#include <algorithm>
#include <array>

#include "generators/base/names.h"

namespace fuzzd {
namespace {

constexpr std::array<std::string_view, 17> kOracleNames = {"meaning-changed",
                                                           "output-unparsable",
                                                           "crash",
                                                           "hang",
                                                           "rejects-valid",
                                                           "comment-lost",
                                                           "comment-duplicated",
                                                           "comment-reordered",
                                                           "nondeterministic",
                                                           "non-idempotent",
                                                           "whitespace-sensitive",
                                                           "superlinear",
                                                           "drift",
                                                           "audit",
                                                           "order-sensitive",
                                                           "line-breaks",
                                                           "project"};

constexpr std::array<std::string_view, 9> kRelationNames = {
    "none", "comments", "whitespace", "order", "flat", "must-break", "size", "broken", "project"};

constexpr std::array<std::string_view, 4> kSkipTexts = {
    "", "the probe is not the same program as its seed", "the file does not parse",
    "the target cannot format the seed"};

}  // namespace

std::string_view NameOf(Oracle oracle) { return kOracleNames[static_cast<size_t>(oracle)]; }

Oracle ParseOracle(std::string_view name) {
  return ParseName<Oracle>("oracle", kOracleNames, name);
}

Strings OracleNames() { return {kOracleNames.begin(), kOracleNames.end()}; }

std::string_view NameOf(Relation relation) { return kRelationNames[static_cast<size_t>(relation)]; }

Relation ParseRelation(std::string_view name) {
  return ParseName<Relation>("relation", kRelationNames, name);
}

std::string_view Describe(Skip skip) { return kSkipTexts[static_cast<size_t>(skip)]; }

const Violation* Verdict::Find(Oracle oracle) const {
  const auto found = std::ranges::find(violations, oracle, &Violation::oracle);
  return found == violations.end() ? nullptr : &*found;
}

Case CaseOf(std::string_view seed, const Edits& edits, Relation relation) {
  return {Splice(seed, edits), std::string(HasTwin(relation) ? seed : ""), relation};
}

bool ShowsSameBug(const Verdict& verdict, const Violation& goal) {
  return !verdict.violations.empty() && verdict.violations[0].oracle == goal.oracle &&
         verdict.violations[0].detail == goal.detail;
}

}  // namespace fuzzd
