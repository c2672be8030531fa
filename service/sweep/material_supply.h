// Makes each language's material once, when a lane first asks for it. Thread-safe.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>

#include "service/sources/material.h"
#include "service/sweep/corpus.h"

namespace fuzzd {

class MaterialSupply {
 public:
  // The files are the user's own corpus, or none.
  explicit MaterialSupply(std::span<const CorpusFile> files) : files_(files) {}

  // A language without bundled seeds always gets the corpus.
  std::shared_ptr<const Material> For(const Dialect& dialect, bool with_corpus);

 private:
  const std::span<const CorpusFile> files_;
  std::mutex mutex_;
  std::map<std::pair<const Dialect*, bool>, std::shared_ptr<const Material>> made_;
};

}  // namespace fuzzd
