// Finds the failing probes of one block with few runs: pack them, and narrow down on failure.
//
// The search is ordinary recursion over verdicts, some of which are not known yet. Each call of
// Advance runs it as far as the known ones allow and returns the packs that it is waiting for, so
// that many blocks can share a batch. What it asks depends on nothing but the block.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "generators/probe/pack.h"
#include "generators/syntax/seed.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

class Narrower {
 public:
  // Says whether sites leave the seed the same program, without running the target.
  using Validity = std::function<bool(const Sites&)>;

  Narrower(const Seed& seed, std::vector<Sites> probes, bool packed, Validity is_valid);

  // Empty when the block is finished.
  std::vector<Pack> Advance();
  void Tell(const Pack& pack, Verdict verdict);

  const std::vector<Sites>& probes() const { return probes_; }
  // Single probes, and the least sets of probes that fail only together.
  const std::set<Pack>& failing() const { return failing_; }
  const std::set<uint32_t>& skipped() const { return skipped_; }
  const std::set<uint32_t>& failing_in_reference() const { return failing_in_reference_; }
  const Verdict& VerdictOf(const Pack& pack) const { return verdicts_.at(pack); }

 private:
  enum class Found : uint8_t { kNothing, kSomething, kPending };
  static Found Either(Found a, Found b) { return std::max(a, b); }

  const Verdict* Ask(const Pack& pack);
  Found Resolve(const Pack& pack);
  Found ResolveSpots(const Pack& pack, const Verdict& verdict);
  Found Halve(const Pack& pack);
  Found Minimise(const Pack& pack);
  Pack Suspects(const Pack& pack, const Spot& spot, size_t reach);
  void FindInvalid(const Pack& pack);

  void StartWave();
  Strings FeaturesOf(uint32_t probe) const;

  const Seed& seed_;
  const std::vector<Sites> probes_;
  const Validity is_valid_;
  std::vector<ByteOffset> gap_positions_;  // Measured with a CodeRuler.
  std::vector<Pack> waiting_;
  std::vector<Pack> active_;
  std::vector<uint32_t> started_;
  size_t wave_size_ = 2;
  bool searched_blindly_ = false;
  std::map<Pack, Verdict> verdicts_;
  std::set<Pack> wanted_;
  std::set<Pack> validated_;
  std::set<Pack> failing_;
  std::set<uint32_t> skipped_;
  std::set<uint32_t> failing_in_reference_;
};

}  // namespace fuzzd
