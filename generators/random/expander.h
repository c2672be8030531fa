// Writes a node of a given kind. It is a guess, which the parser has to confirm.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "generators/pieces/seed_pieces.h"
#include "generators/random/dice.h"
#include "generators/random/productions.h"

namespace fuzzd {

// From the grammar's rules, with pieces of the seed pieces for its children; or else a piece
// itself. Empty if neither has a way to spell it.
std::optional<std::string> WriteNode(const SeedPieces& seeds, const Productions& productions,
                                     std::string_view kind, Dice& dice);

}  // namespace fuzzd
