// All that a suite's files hold.
#pragma once

#include <string>
#include <vector>

#include "service/conformance/fixture.h"
#include "service/system/stop.h"
#include "service/target/target.h"

namespace fuzzd {

enum class RequirementStatus : uint8_t { kPlanned, kActive, kRetired };
inline constexpr std::array kRequirementStatusNames = {"planned", "active", "retired"};
constexpr EnumNames NamesOf(RequirementStatus /*any*/) {
  return {"status", kRequirementStatusNames};
}

// One of a project's promises.
struct Requirement {
  std::string id;
  std::string area;
  std::string level;
  std::string statement;
  std::string milestone;
  RequirementStatus status = RequirementStatus::kPlanned;
  Location place;

  bool is_active() const { return status == RequirementStatus::kActive; }
};

struct Collection {
  std::vector<Fixture> fixtures;
  std::vector<Requirement> requirements;
  Paths docs;
  Problems problems;
  std::string stamp;  // Changes with the suite's keys, and with any file that it reads.

  // Throws if a path is missing, and NotFound if there is no case.
  static Collection Read(const Suite& suite, const Stop& stop);

  // Makes the folder hold each input as a file, among what else is there. Returns the files.
  Paths WriteInputs(const Target& target, const Path& folder) const;
};

}  // namespace fuzzd
