// Ranks the blocks that a reproduction runs by how well they tell it from inputs that pass.
#pragma once

#include <map>
#include <span>
#include <vector>

#include <functional>
#include "service/coverage/block_set.h"
#include "service/coverage/code_file.h"

namespace fuzzd {

// How many of some inputs, or of some groups of them, ran each block.
class BlockTally {
 public:
  void Add(const BlockSet& blocks);
  int Of(const BlockId& block) const;
  BlockSet Blocks() const;
  int inputs() const { return inputs_; }

 private:
  std::map<std::string, std::vector<int>> counts_;
  int inputs_ = 0;
};

inline constexpr size_t kMostSuspects = 5;

struct Spectrum {
  BlockSet reproduction;
  BlockTally failing;      // Variants of it that fail in the same way.
  BlockTally near_misses;  // Variants that pass.
};

using FileFinder = std::function<const CodeFile&(const std::string& name)>;

// A few blocks that lie apart, the most suspect first. `background` is of passing programs that
// have nothing to do with the reproduction. Those that are `changed` come before the others.
std::vector<BlockId> FindSuspects(const Spectrum& spectrum, const BlockTally& background,
                                  const BlockSet& changed, const FileFinder& file_of);

}  // namespace fuzzd
