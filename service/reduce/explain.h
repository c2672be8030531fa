// Says which known bug a failing input shows, without shrinking it.
//
// A probe's twin passes, so a pattern that matches at the probe explains it. In any other input a
// match may be innocent, or stand beside a second bug. So the matches are taken out, and only if
// the input then passes do they explain it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "service/oracle/judge.h"
#include "service/reduce/failing_case.h"
#include "service/reduce/pattern.h"

namespace fuzzd {

// Those of the language's family that need no other arguments, in the order given.
std::vector<KnownPattern> PatternsFor(std::span<const KnownPattern> all, const Language& language,
                                      const Strings& args);

// Whether it has few enough probes for one of them to be the place of its damage.
bool HasPlace(const FailingCase& failing);
// These return the finding, or nothing, and run no program.
std::string ExplainAtProbe(const Language& language, std::span<const KnownPattern> known,
                           const FailingCase& failing, const Violation& violation);
// A shrunk input needs all that it has, so any match counts.
std::string ExplainShrunk(const Language& language, std::span<const KnownPattern> known,
                          const FailingCase& failing, const Violation& violation);

struct Explanation {
  std::string finding;  // Empty if none explains it.
  // If it fails in the same way without the known bugs, that input and how.
  std::optional<std::pair<std::string, Violation>> rest;
};
// One for each input.
std::vector<Explanation> ExplainByTakingOut(Judge& judge, std::span<const KnownPattern> known,
                                            const Strings& inputs);

// Whether every hit of `narrow` is one of `wide`, as far as its reproduction shows.
bool Covers(const Language& language, const KnownPattern& wide, const KnownPattern& narrow);

}  // namespace fuzzd
