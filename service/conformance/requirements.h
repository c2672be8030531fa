// A project's promises and diagnostic codes, and the cases that show them.
#pragma once

#include <string>
#include <vector>

#include "service/conformance/fixture.h"

namespace fuzzd {

struct Collection;

struct Requirement {
  std::string id;
  std::string area;
  std::string level;
  std::string statement;
  std::string milestone;
  std::string status;
  Location place;

  bool is_active() const { return status == "active"; }
};

bool HoldsRequirements(std::string_view toml);
// One that is malformed becomes a failing case.
void ReadRequirements(const Path& file, Collection& collection);

// Whether a test's name has req_… or diag_… in it.
bool HasLinks(std::string_view name);
// Adds the requirements that the cases' names link to.
void LinkRequirements(Collection& collection, Problems& problems);

// The gates. Those that miss a case need the whole suite.
void CheckRequirementIds(const Collection& collection, Problems& problems);
void CheckRequirementsHaveCases(const Collection& collection, Problems& problems);
void CheckDocs(const Collection& collection, Problems& problems);
void CheckMilestones(const Suite& suite, const Collection& collection, Problems& problems);
void CheckCodes(const Suite& suite, const Collection& collection, bool is_whole,
                Problems& problems);

}  // namespace fuzzd
