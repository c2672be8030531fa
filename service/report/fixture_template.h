// The files that `promote` writes, in the form that a project's tests have. docs/findings.md
// explains.
#pragma once

#include <map>
#include <string>

#include "generators/base/table.h"

namespace fuzzd {

struct PromotedCase {
  std::string name;
  std::string extension;
  std::string id;
  std::string title;
  Strings args;
  std::string input;
  std::string output;
};

// `layout` has a text for each path. Returns both, filled in.
std::map<std::string, std::string> FillFixtureTemplate(const Table& layout,
                                                       const PromotedCase& one);

}  // namespace fuzzd
