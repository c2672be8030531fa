// Makes each language's material once, when a lane first asks for it. Thread-safe.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>

#include "service/sources/material.h"
#include "service/sweep/corpus.h"

namespace fuzzd {

// The texts of some of the files in this language; always the same ones.
Strings SampleOf(std::span<const CorpusFile> files, const Dialect& dialect);

class MaterialSupply {
 public:
  using Sampler = std::function<Strings(const Dialect&)>;

  // `sampler` draws from the user's own corpus, if there is one.
  explicit MaterialSupply(Sampler sampler) : sampler_(std::move(sampler)) {}

  const Strings& Sample(const Dialect& dialect);
  // A language without bundled seeds always gets the corpus.
  std::shared_ptr<const Material> For(const Dialect& dialect, bool with_corpus);

 private:
  const Sampler sampler_;
  std::recursive_mutex mutex_;
  std::map<const Dialect*, Strings> samples_;
  std::map<std::pair<const Dialect*, bool>, std::shared_ptr<const Material>> made_;
};

}  // namespace fuzzd
