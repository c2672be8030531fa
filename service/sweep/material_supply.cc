#include "service/sweep/material_supply.h"

#include <algorithm>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/sweep/seed_file.h"

namespace fuzzd {
namespace {

constexpr size_t kSampleBytes = 64 << 10;
constexpr size_t kLargestFile = 32 << 10;

}  // namespace

Strings SampleOf(std::span<const CorpusFile> files, const Dialect& dialect) {
  std::vector<std::pair<uint64_t, const CorpusFile*>> drawn;
  for (const CorpusFile& file : files) {
    if (file.dialect == &dialect && file.size <= kLargestFile)
      drawn.emplace_back(Hash64(file.name()), &file);
  }
  std::ranges::sort(drawn);
  Strings texts;
  for (size_t i = 0, bytes = 0; i < drawn.size() && bytes < kSampleBytes; ++i) {
    try {
      bytes += texts.emplace_back(ReadSeed(dialect.language(), drawn[i].second->path)).size();
    } catch (const Error&) {
      continue;  // The lanes that read the corpus warn of it.
    }
  }
  return texts;
}

const Strings& MaterialSupply::Sample(const Dialect& dialect) {
  const std::lock_guard lock(mutex_);
  if (!samples_.contains(&dialect)) samples_[&dialect] = sampler_(dialect);
  return samples_[&dialect];
}

std::shared_ptr<const Material> MaterialSupply::For(const Dialect& dialect, bool with_corpus) {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<const Material>& material = made_[{&dialect, with_corpus}];
  if (material) return material;
  const Strings& sample = Sample(dialect);
  // Where the two are the same, it is made once.
  if (!with_corpus && (sample.empty() || BundledSeedTexts(dialect.reference()).empty()))
    return material = For(dialect, true);
  return material =
             std::make_shared<Material>(dialect.reference(), with_corpus ? sample : Strings());
}

}  // namespace fuzzd
