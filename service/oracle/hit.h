// One probe that broke one oracle.
#pragma once

#include <optional>
#include <string>

#include "generators/base/edit.h"
#include "generators/probe/label.h"
#include "service/oracle/relation.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

struct Hit {
  Label label;  // Until it is stored, without the seed's path and hash.
  Edits edits;  // From the seed to the input.
  const Relation* relation = &Relation::kNone;
  Violation violation;  // Only its oracle and its telling detail are stored.
  std::string context;
  // Hits with one key wait together until a pattern explains them, and the simplest is shrunk
  // first.
  std::string group;
  std::optional<std::string> seed;  // Left out while it is that of the chunk.
  std::string growth;               // JSON: CPU time by size, if that was measured.

  // Known once it is stored.
  int64_t id = 0;
  std::string finding;  // Or once a pattern explains it.
  std::string target;
  std::string language;
  Strings args;

  Case ToCase(std::string_view seed_of_chunk = "") const {
    const std::string_view text = seed ? *seed : seed_of_chunk;
    return {Splice(text, edits), std::string(relation->has_twin ? text : ""), relation};
  }
};

// `place` tells apart the hits whose detail does not name their cause. The store reads the oracle
// from the start of the key.
inline std::string GroupKey(const Violation& violation, const std::string& place) {
  return std::string(NameOf(violation.oracle)) + " | " + violation.TellingDetail() +
         (violation.detail_names_cause ? "" : " | " + place);
}

}  // namespace fuzzd
