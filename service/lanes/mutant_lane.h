// A lane whose probes are mutants of each seed, and are run in packs.
#pragma once

#include "generators/mutants/mutants.h"
#include "service/lanes/lane.h"

namespace fuzzd {

// The bundled ones, or else the seed's own. Pieces of the corpus would give a seed other mutants
// whenever another file changed.
std::shared_ptr<const SeedPieces> PiecesForSeed(const SourceInput& input);
std::string HashOfBundledPieces(const TargetLanguage& lang);

class MutantLane : public Lane {
 public:
  MutantLane(std::string lane, const LaneSettings& all, int default_weight, ListMutations list);

  std::string Objection(const TargetLanguage& lang) const override;
  std::string CursorKeyFor(const TargetLanguage& lang) const override;
  std::unique_ptr<Source> Open(const SourceInput& input) const override;
  std::optional<Case> Rebuild(const SourceInput& input, Label& label,
                              const Strings& swept) const override;

  // Mutants of one seed that are packed with one another.
  struct Block {
    const MutantInput* input = nullptr;
    std::vector<Mutant> mutants;
    bool is_packed = false;
    ChunkResult* result = nullptr;
  };
  virtual void JudgeBlocks(Judge& judge, std::span<const Block> blocks) const;
  virtual Case CaseOf(const Mutant& mutant) const { return {mutant.text}; }

  const ListMutations list;
  bool needs_neighbours = false;  // In its excerpts.
};

}  // namespace fuzzd
