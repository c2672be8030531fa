#include "service/coverage/suspects.h"

#include <algorithm>
#include <cmath>

namespace fuzzd {

namespace {

constexpr size_t kMostChangedSuspects = 3;
constexpr size_t kMostCandidates = 120;
// Blocks this near each other add up to one place, and suspects are twice as far apart.
constexpr int64_t kBytesOfPlace = 200;
// Where the source is missing.
constexpr int64_t kBytesPerLine = 40;
// The background has little in common with the reproduction, so it says less than a near miss.
constexpr double kWeightOfBackground = 0.6;

struct Candidate {
  BlockId block;
  const CodeFile::Source* source = nullptr;
  int64_t position = 0;
  double guilt = 0;
  bool is_changed = false;

  bool IsWithin(int64_t bytes, const Candidate& other) const {
    return source == other.source && std::abs(position - other.position) <= bytes;
  }
};

int64_t PositionOf(const CodeFile& file, uint32_t block) {
  return file.sources()[file.SourceOf(block)].text.empty()
             ? kBytesPerLine * file.blocks()[block].line
             : file.OffsetOf(block);
}

// It falls with each passing input that runs the block, and faster with each failing one that does
// not.
double GuiltOf(const BlockId& block, const Spectrum& spectrum, const BlockTally& background) {
  const int failing_without = spectrum.failing.inputs() - spectrum.failing.Of(block);
  return 1 / (std::pow(1 + failing_without, 2) * (1 + spectrum.near_misses.Of(block)) *
              std::pow(1 + background.Of(block), kWeightOfBackground));
}

// A helper that a fault merely calls has one rare block, and the code at fault has several. So
// places are ranked by their sum, and each is shown by its guiltiest block. The candidates are
// sorted.
void ChooseApart(std::vector<Candidate> candidates, size_t most, std::vector<Candidate>& chosen) {
  candidates.resize(std::min(candidates.size(), kMostCandidates));
  while (chosen.size() < most) {
    std::erase_if(candidates, [&](const Candidate& one) {
      return std::ranges::any_of(
          chosen, [&](const Candidate& other) { return one.IsWithin(2 * kBytesOfPlace, other); });
    });
    if (candidates.empty()) return;
    const auto guilt_around = [&](const Candidate& centre) {
      double sum = 0;
      for (const Candidate& one : candidates)
        sum += one.IsWithin(kBytesOfPlace, centre) ? one.guilt : 0;
      return sum;
    };
    const Candidate& centre = *std::ranges::max_element(candidates, {}, guilt_around);
    chosen.push_back(*std::ranges::find_if(
        candidates, [&](const Candidate& one) { return one.IsWithin(kBytesOfPlace, centre); }));
  }
}

}  // namespace

void BlockTally::Add(const BlockSet& blocks) {
  ++inputs_;
  for (const auto& [file, indices] : blocks.files) {
    if (indices.empty()) continue;
    std::vector<int>& counts = counts_[file];
    counts.resize(std::max<size_t>(counts.size(), indices.back() + 1));
    for (const uint32_t index : indices) ++counts[index];
  }
}

BlockSet BlockTally::Blocks() const {
  BlockSet blocks;
  for (const auto& [file, counts] : counts_) {
    for (uint32_t index = 0; index < counts.size(); ++index) {
      if (counts[index] > 0) blocks.files[file].push_back(index);
    }
  }
  return blocks;
}

int BlockTally::Of(const BlockId& block) const {
  const auto found = counts_.find(block.file);
  return found == counts_.end() || block.index >= found->second.size() ? 0
                                                                       : found->second[block.index];
}

std::vector<BlockId> FindSuspects(const Spectrum& spectrum, const BlockTally& background,
                                  const BlockSet& changed, const FileFinder& file_of) {
  std::vector<Candidate> all;
  for (const auto& [name, indices] : spectrum.reproduction.files) {
    const CodeFile& file = file_of(name);
    for (const uint32_t index : indices) {
      if (index >= file.blocks().size()) continue;
      const BlockId block{name, index};
      all.push_back({block, &file.sources()[file.SourceOf(index)], PositionOf(file, index),
                     GuiltOf(block, spectrum, background), changed.Has(block)});
    }
  }
  std::ranges::stable_sort(all, std::greater(), &Candidate::guilt);
  std::vector<Candidate> chosen;
  std::vector<Candidate> of_change;
  std::ranges::copy_if(all, std::back_inserter(of_change), &Candidate::is_changed);
  ChooseApart(std::move(of_change), kMostChangedSuspects, chosen);
  ChooseApart(std::move(all), kMostSuspects, chosen);
  std::vector<BlockId> blocks;
  blocks.reserve(chosen.size());
  for (Candidate& one : chosen) blocks.push_back(std::move(one.block));
  return blocks;
}

}  // namespace fuzzd
