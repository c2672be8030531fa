// Programs that descend from one seed by a few changes in a row: those of the lanes that change one
// thing in a statement, the random modules' steps, a line break and a comment.
#pragma once

#include <optional>
#include <vector>

#include "generators/mutants/mutants.h"
#include "generators/random/modules.h"

namespace fuzzd {

// Those of a block descend from one statement of the seed.
inline constexpr uint32_t kOffspringPerBlock = 24;

// Thread-safe.
class Offspring {
 public:
  // The mutator and the options' book must outlive it.
  Offspring(const Mutator& mutator, const GeneratorOptions& options, std::string_view seed);

  // One module for each index of the block. It is empty if no change was legal.
  std::vector<Module> Block(uint32_t series, uint32_t block) const;

 private:
  std::vector<Mutation> MutationsOf(const Excerpt& excerpt) const;

  const Mutator& mutator_;
  const uint32_t hash_;
  const std::vector<Excerpt> excerpts_;
  std::optional<Tree> whole_;  // A small seed, with its comments.
  const MutantInput input_;
};

}  // namespace fuzzd
