// Judges programs that a lane wrote. One that the language rejects is our fault, and no finding.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "generators/pieces/program_pack.h"
#include "generators/probe/probe.h"
#include "service/lanes/source.h"
#include "service/oracle/judge.h"

namespace fuzzd {

struct Written {
  Label label;  // Its kind and offsets.
  std::string bare;
  Sites comments;  // In the gaps of `bare`.
  // For the group of a hit without comments; empty if each is a group of its own.
  std::string place;
  // It was likely to be invalid, so it is no sample for the quarantine.
  bool is_guess = false;
  // The language's rules object to it, so a target is free to reject it.
  bool breaks_rules = false;
};

Case CaseOf(const Language& language, const Written& written);
// A hit whose input is `input`, and whose twin, if the relation has one, is `seed`.
Hit WrittenHit(Label label, const Case& one, const Violation& violation, const std::string& place);

// Adds each to the result's counts, and to its hits or quarantine. Returns their verdicts.
std::vector<Verdict> JudgeWritten(Judge& judge, std::span<const Written> all, ChunkResult& result);

// Programs that are packed with one another, and whose results go to one place.
struct WrittenBlock {
  ChunkResult* result = nullptr;
  std::vector<Written> written;
  std::vector<Packable> programs;  // The same, with their comments.
};

// Does what JudgeWritten does, in packs. Returns, for each block, which of its programs passed.
std::vector<std::vector<bool>> JudgeInPacks(Judge& judge, std::span<const WrittenBlock> blocks);

// Moves those that the language's own parser rejects to the quarantine.
void DropInvalid(Judge& judge, std::vector<Written>& all, ChunkResult& result);

// The case's most severe violation, unless the language rejects the input.
const Violation* TrustedViolation(const Judge& judge, const Verdict& verdict);

// For what a target declares about itself, such as that it sorts a list. Formats each input and its
// twin, and gives `check` the two outputs.
using PromiseCheck = std::optional<Violation> (*)(std::string_view output,
                                                  std::string_view of_twin);
std::vector<Verdict> JudgePromise(const Judge& judge, std::span<const Case> cases,
                                  const JudgeOptions& options, PromiseCheck check);

}  // namespace fuzzd
