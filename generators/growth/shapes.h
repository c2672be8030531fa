// The shapes that the nesting and size lanes grow.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "generators/pieces/seed_pieces.h"

namespace fuzzd {

inline constexpr std::string_view kSeenPrefix = "seen-";

// The vocabulary's, those that the seed pieces' declarations show, and then one of the vocabulary's
// through another, which is named "first+second".
std::vector<Shape> NestingShapes(const SeedPieces& seeds);
// The vocabulary's, and those that any language has.
std::vector<Shape> SizeShapes(const SeedPieces& seeds);
// By name: the vocabulary's, an empty file, and a small one with odd line ends or a non-ASCII
// comment.
std::map<std::string, std::string> OneShots(const SeedPieces& seeds);

// The node kinds that nest more deeply with each level, which tell one shape's bug from another's.
std::string GrowingKinds(const Language& language, const Shape& shape);

}  // namespace fuzzd
