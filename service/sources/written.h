// Judges programs that a lane wrote. One that the language rejects is our fault, and no finding.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "generators/probe/probe.h"
#include "service/oracle/judge.h"
#include "service/store/records.h"

namespace fuzzd {

struct Written {
  Label label;  // Its kind and offsets.
  std::string bare;
  Sites comments;  // In the gaps of `bare`.
  std::string
      place;  // For the group of a hit without comments; empty if each is a group of its own.
};

Case CaseOf(const Language& language, const Written& written);
// A hit whose input is `input`, and whose twin, if the relation has one, is `seed`.
Hit WrittenHit(Label label, const Case& one, const Violation& violation, const std::string& place);

// Adds each to the result's counts, and to its hits or quarantine. Returns their verdicts.
std::vector<Verdict> JudgeWritten(Judge& judge, std::span<const Written> all, ChunkResult& result);

// Moves those that the language's own parser rejects to the quarantine.
void DropInvalid(Judge& judge, std::vector<Written>& all, ChunkResult& result);

// The case's most severe violation, unless the language rejects the input.
const Violation* TrustedViolation(const Judge& judge, const Verdict& verdict);

}  // namespace fuzzd
