// All that the programs said about one input, and what that shows.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "generators/syntax/tree.h"
#include "service/oracle/comments.h"
#include "service/oracle/meaning.h"
#include "service/oracle/verdict.h"
#include "service/target/runner.h"

namespace fuzzd {

class Judge;

// A twin as it fares alone. Its input's probes are compared with it, and not blamed for its faults.
struct TwinRecord {
  Tree input;
  bool judged = false;
  Verdict verdict;
  std::optional<Tree> output;
  CommentDamage damage;

  bool IsUsable() const;
  std::vector<Spot> SpotsOf(Oracle oracle) const;
};

// A case on its way to a verdict. It holds no tree, so that thousands can wait for one batch.
struct Evidence {
  std::string_view input;
  const Relation* relation = &Relation::kNone;
  bool only_screens = false;
  const TwinRecord* twin = nullptr;
  TwinRecord* record = nullptr;  // Set if this input is itself a twin.
  std::vector<Span> comments;
  int parse_errors = 0;
  // The output differs only in layout from the twin's output or, with no twin, from the input.
  bool kept_tokens = true;
  std::optional<MeaningDoubt> doubt;  // Not looked for yet if a parser prints trees.
  Verdict verdict;

  bool formatted() const { return verdict.first && verdict.first->ok(); }
  // What the output's meaning is compared with.
  std::string_view Reference() const;
  // The input without its probe.
  std::string_view Seed() const { return twin == nullptr ? input : twin->input.text(); }
};

// What the normal form makes of an output. `seed` is the twin, or else the input.
std::optional<MeaningDoubt> DoubtOf(const TargetLanguage& lang, const TwinRecord* twin,
                                    const Tree& output, const Tree& seed);

// Applies the oracles that need nothing but the outcomes and their trees. The meaning is left
// for Validate to settle.
void Examine(const Judge& judge, Evidence& evidence);

// parse.cc: for a target that prints a tree.
// For an input that the target took: its tree must be JSON, and the same as its twin's.
void ExamineTree(const TreeRules& rules, Evidence& evidence);

// follow_up.cc: the checks that need more runs than the two passes.
// How far an output that does not settle is followed.
inline constexpr size_t kMaxPasses = 8;

// Formats each input `repeats` more times. Another output is `nondeterministic`.
void CheckRepeats(const Judge& judge, std::span<Evidence* const> batch, int repeats,
                  AskOptions ask);
// Applies the target's dump, trace and audit commands, where it has them.
void CheckInstruments(const Judge& judge, Evidence& evidence);
// Adds to a `non-idempotent` violation whether the output settles, cycles or grows.
void FollowInstability(const Judge& judge, Evidence& evidence);

// validation.cc: the language's own parser has the last word.
// Judges the validity and meaning of every output whose tokens have changed. A failing case whose
// input turns out to be invalid becomes a skip, unless it only screens.
void Validate(const Judge& judge, std::span<Evidence* const> cases);

}  // namespace fuzzd
