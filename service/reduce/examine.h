// From hits to confirmed reproductions. Like running a chunk, it knows nothing of SQLite.
#pragma once

#include <functional>
#include <span>

#include "service/oracle/hit.h"
#include "service/reduce/reducer.h"

namespace fuzzd {

// The fewest of `args` with which the reduced input still shows its bug. Some of them may set the
// options of `choice`.
Strings NeededArgs(Judges& judges, const std::string& language, Strings args, Choice choice,
                   const Reduction& reduced);

int AttemptsToConfirm(Oracle oracle, const Relation& relation);
// Runs the input through the real command line, in fresh processes, and takes the violation from
// there. Returns false, and changes nothing, if the oracle holds there.
bool Confirm(Judge& judge, Reduction& reduced);

// In the label of a hit that shrinking came across.
inline constexpr std::string_view kSlipKind = "slip";

// Both take the hit's index.
struct Registrar {
  // Whether a finding on this build has that signature, and is no larger. It then needs no
  // confirming.
  std::function<bool(size_t, const Reduction&)> is_known;
  // It has no violation if the real command line does not show the bug.
  std::function<void(size_t, const Reduction&)> settle;
};

// The hits are stored ones, of one language and one list of arguments.
void Examine(Judges& judges, std::span<const Hit> hits, const Registrar& registrar);

}  // namespace fuzzd
