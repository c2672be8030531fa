#include "service/sweep/material_supply.h"

#include <algorithm>

#include "generators/base/error.h"
#include "generators/base/hash.h"

namespace fuzzd {
namespace {

constexpr size_t kSampleBytes = 64 << 10;
constexpr size_t kLargestFile = 32 << 10;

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
      bytes += texts.emplace_back(ReadSource(drawn[i].second->path)).size();
    } catch (const Error&) {
      continue;  // The lanes that read the corpus warn of it.
    }
  }
  return texts;
}

}  // namespace

std::shared_ptr<const Material> MaterialSupply::For(const Dialect& dialect, bool with_corpus) {
  const std::lock_guard lock(mutex_);
  with_corpus = !files_.empty() && (with_corpus || BundledSeedTexts(dialect.reference()).empty());
  std::shared_ptr<const Material>& material = made_[{&dialect, with_corpus}];
  if (!material)
    material = std::make_shared<Material>(dialect.reference(),
                                          with_corpus ? SampleOf(files_, dialect) : Strings());
  return material;
}

}  // namespace fuzzd
