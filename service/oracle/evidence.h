// All that the programs said about one input, and what that shows.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/syntax/tree.h"
#include "service/oracle/comments.h"
#include "service/oracle/meaning.h"
#include "service/oracle/toolkit.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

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
  Relation relation = Relation::kNone;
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
std::optional<MeaningDoubt> DoubtOf(const Dialect& dialect, const TwinRecord* twin,
                                    const Tree& output, const Tree& seed);

// Applies the oracles that need nothing but the outcomes and their trees. The meaning is left
// for Validate to settle.
void Examine(const Toolkit& tools, Evidence& evidence);

}  // namespace fuzzd
