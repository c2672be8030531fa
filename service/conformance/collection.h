// All that a suite's files hold.
#pragma once

#include <string>
#include <vector>

#include "service/conformance/fixture.h"
#include "service/conformance/requirements.h"
#include "service/system/stop.h"
#include "service/target/target.h"

namespace fuzzd {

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
