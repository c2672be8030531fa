// How a target formats a folder of files in place.
#pragma once

#include <map>
#include <string>

#include "generators/base/table.h"

namespace fuzzd {

struct ProjectRules {
  // Commands by mode: "no-arguments", "folder" or "files". The last two get their paths appended.
  std::map<std::string, Strings> modes;
  std::string sources;                          // The folder that the modules are in.
  std::map<std::string, std::string> manifest;  // Files by path.
  Pattern count;                                // Captures how many files it says it changed.
  Pattern avoid;                                // Modules that mean more as files than on stdin.
  bool goes_on = false;                         // A file that does not parse does not stop it.

  // From a target's `project`, or else its `batch`.
  static ProjectRules Read(const Table& target);
};

}  // namespace fuzzd
