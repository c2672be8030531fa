// A whole run of one suite: its cases, its gates, and blessing.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "service/conformance/gates.h"
#include "service/conformance/trial.h"

namespace fuzzd {

struct ConformOptions {
  Strings filters;
  Paths within;  // Only the cases in these files and folders.
  bool strict = false;
  bool blesses = false;
  bool only_checks = false;
  bool records = false;
  int jobs = 1;

  bool is_whole() const { return filters.empty() && within.empty(); }
  bool Chooses(const Fixture& fixture) const;
};

enum class CaseStatus : uint8_t { kPass, kFail, kSkip };
inline constexpr std::array kCaseStatusNames = {"pass", "fail", "skip"};
constexpr EnumNames NamesOf(CaseStatus /*any*/) { return {"status", kCaseStatusNames}; }

struct CaseResult : TrialResult {
  Fixture fixture;

  CaseStatus status() const;
};

struct MatrixRow {
  Requirement requirement;
  std::optional<CaseStatus> result;  // Empty if it has no case.
  Strings cases;

  std::string_view result_name() const { return result ? NameOf(*result) : "none"; }
};

struct SuiteReport {
  std::string suite;
  std::vector<CaseResult> cases;
  Problems problems;
  std::vector<MatrixRow> matrix;
  std::vector<RatchetReading> ratchets;
  std::vector<Location> blessed;

  int64_t Count(CaseStatus status) const;
  int64_t CountErrors() const;
  bool ok() const { return Count(CaseStatus::kFail) + CountErrors() == 0; }
};

// bless.cc. Writes the expectations that a run has found. A case is blessed whole or not at all.
// One that is refused fails as it would have without. Returns the places that were rewritten.
std::vector<Location> Bless(std::vector<CaseResult>& cases);

// Each is called only if the suite needs it.
struct SuiteTarget {
  std::function<TargetSpec()> spec;
  std::function<const Target&()> target;
};

SuiteReport Conform(const Suite& suite, Collection collection, const SuiteTarget& target,
                    const ConformOptions& options, Stop& stop);

}  // namespace fuzzd
