// One probe that broke one oracle.
#pragma once

#include <optional>
#include <string>

#include "generators/base/edit.h"
#include "generators/probe/label.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

struct Hit {
  Label label;  // Without the seed's path and hash.
  Edits edits;  // From the seed to the input.
  Relation relation = Relation::kNone;
  Violation violation;
  std::string context;
  // Hits with one key are taken for one bug, and only the simplest of them is shrunk.
  std::string group;
  std::optional<std::string> seed;  // Set by a lane that wrote the program itself.
  std::string growth;               // JSON: CPU time by size, if that was measured.
};

// `place` tells apart the hits whose detail does not name their cause.
inline std::string GroupKey(const Violation& violation, const std::string& place) {
  return std::string(NameOf(violation.oracle)) + " | " + violation.detail +
         (violation.detail_names_cause ? "" : " | " + place);
}

}  // namespace fuzzd
