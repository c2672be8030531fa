// Small programs that are cut from the user's files. Trials on them are quick, and tell one thing
// each.
#pragma once

#include <string>
#include <vector>

#include "generators/syntax/seed.h"
#include "service/learn/formatter.h"

namespace fuzzd {

struct SmallProgram {
  std::string text;  // Without comments.
  size_t file = 0;
};
using SmallPrograms = std::vector<SmallProgram>;

// Up to `most` that the reader takes. Those that show new syntax for their size come first.
SmallPrograms CutPrograms(const Language& language, const Reader& reader, const Strings& files,
                          size_t most);

// The smallest of them that together show the most.
Strings ChooseSamples(const Language& language, const SmallPrograms& programs);

std::vector<Seed> SeedsOf(const Language& language, const SmallPrograms& programs);

}  // namespace fuzzd
