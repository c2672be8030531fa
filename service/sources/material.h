// Loads what a language's programs are written from.
#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "generators/random/mutator.h"
#include "generators/stock/stock.h"

namespace fuzzd {

// Thread-safe.
class Material {
 public:
  // `reference` names the language. Its bundled seeds are added to `files`.
  Material(const std::string& reference, Strings files);

  const Stock& stock() const { return stock_; }
  // Made when it is first needed.
  const Mutator& mutator() const;
  // Names the vocabulary and the files.
  const std::string& hash() const { return hash_; }

 private:
  const Vocabulary vocabulary_;
  const Stock stock_;
  const std::string hash_;
  mutable std::mutex mutex_;
  mutable std::optional<Mutator> mutator_;
};

// In the order of their paths.
Strings BundledSeedTexts(const std::string& reference);

}  // namespace fuzzd
