// Reads what a reproduction and the programs next to it run.
#pragma once

#include "service/coverage/reader.h"
#include "service/coverage/suspects.h"
#include "service/reduce/near_misses.h"
#include "service/store/records.h"

namespace fuzzd {

// For one finding, on one thread.
class SpectrumReader {
 public:
  // The judge must be that of the finding's language and arguments.
  SpectrumReader(Judge& judge, CoverageReader& reader, const Finding& finding);

  // Null if it does not fail now, or if no one format runs the code at fault and comes to an end.
  const Violation* violation() const { return verdict_.Find(finding_.oracle); }
  const Verdict& verdict() const { return verdict_; }

  // Empty if the reproduction's coverage cannot be had.
  std::optional<Spectrum> Read();
  // The experiment: whether, of its neighbours and of these other programs, all that fail as it
  // does run the block, and none that passes does.
  bool IsDecidedAt(const BlockId& block, const Strings& others);

 private:
  std::optional<BlockSet> ReadTogether(std::span<const Neighbour> inputs);

  Judge& judge_;
  CoverageReader& reader_;
  const Finding& finding_;
  Verdict verdict_;
};

}  // namespace fuzzd
