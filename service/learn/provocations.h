// Changes to the user's programs that set off what a formatter rewrites. Files that it has
// formatted already show none of that.
#pragma once

#include <map>
#include <string>

#include "generators/pieces/seed_pieces.h"
#include "service/learn/programs.h"

namespace fuzzd {

struct Provocation {
  std::string text;
  size_t program = 0;
};

// By the sort of change. Each sort has a few, of different programs.
using Provocations = std::map<std::string, std::vector<Provocation>>;

inline constexpr std::string_view kReordering = "order";
inline constexpr std::string_view kIndenting = "indent";

// With a grammar, they include the mutants that a sweep would make.
Provocations Provoke(const SeedPieces& pieces, const SmallPrograms& programs, const Strings& files);

}  // namespace fuzzd
