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

// Takes the violation, with its title and general cause, from a verdict on the reduced input.
// Returns false, and changes nothing, if the oracle holds there.
bool Describe(Judge& judge, const Verdict& verdict, Reduction& reduced);

int AttemptsToConfirm(Oracle oracle, const Relation& relation);
// Runs the input through the real command line, in fresh processes, and takes the violation from
// there. Returns false, and changes nothing, if the oracle holds there.
bool Confirm(Judge& judge, Reduction& reduced);

// In the label of a hit that shrinking came across.
inline constexpr std::string_view kSlipKind = "slip";

// Ends the group key of a hit that a pattern explains, but that is shrunk in order to test it.
inline constexpr std::string_view kTestOfPattern = " | test";

FailingCase FailingCaseOf(const Language& language, const Hit& hit);

struct ShrinkOrder {
  std::vector<Hit> hits;  // Stored ones, of one language and one list of arguments.
  std::vector<KnownPattern> known;
};

// Both take the hit's index.
struct Registrar {
  // Whether a finding on this build has that signature, or a pattern that explains it. It then
  // needs no confirming.
  std::function<bool(size_t, const Reduction&)> is_known;
  // It has no violation if the real command line does not show the bug.
  std::function<void(size_t, const Reduction&)> settle;
};

// Settles first those that known patterns explain. Of the others, it shrinks one for each group.
void Examine(Judges& judges, const ShrinkOrder& order, const Registrar& registrar);

}  // namespace fuzzd
