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
  std::optional<MeaningDoubt> doubt;
  Verdict verdict;

  bool formatted() const { return verdict.first && verdict.first->ok(); }
  // What the output's meaning is compared with.
  std::string_view Reference() const;
};

// Applies the oracles that need nothing but the outcomes and their trees. A changed meaning is
// left as a doubt, for the language's own parser to settle.
void Examine(const Toolkit& tools, Evidence& evidence);

}  // namespace fuzzd
