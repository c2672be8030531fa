// The lanes that fill or vary the gaps of one seed, in packs.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "generators/lanes/lanes.h"
#include "service/sources/source.h"

namespace fuzzd {

class ProbeSource : public Source {
 public:
  explicit ProbeSource(const SourceInput& input);

  uint64_t size() const override { return generator->size(); }
  std::string_view seed() const override { return parsed.text(); }
  // With packing, a chunk starts and ends at the bounds of blocks.
  uint64_t StepEnd(uint64_t begin, double work) const override;
  double WorkOf(uint64_t indices) const override;
  // The chunks run in step, to share the target's start-up.
  std::vector<ChunkResult> RunAll(Judges& judges, std::span<const Chunk> chunks) const override;

  const std::shared_ptr<const Seed> shared;
  const Seed& parsed;
  const std::unique_ptr<Generator> generator;
  const bool packed;
};

std::unique_ptr<Source> MakeProbeSource(const SourceInput& input);

}  // namespace fuzzd
