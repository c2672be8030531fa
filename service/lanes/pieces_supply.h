// Loads what a language's programs are written from.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "generators/pieces/seed_pieces.h"
#include "service/target/target.h"

namespace fuzzd {

// Of `files`, and of the language's bundled seeds.
std::shared_ptr<const SeedPieces> LoadSeedPieces(const std::string& locator, Strings files = {});

// Loads each once, when a lane first asks for it. Thread-safe.
class PiecesSupply {
 public:
  using Sampler = std::function<Strings(const TargetLanguage&)>;

  // `sampler` draws from the user's own corpus, if there is one.
  explicit PiecesSupply(Sampler sampler) : sampler_(std::move(sampler)) {}

  const Strings& Sample(const TargetLanguage& lang);
  // A language without bundled seeds always gets the corpus.
  std::shared_ptr<const SeedPieces> For(const TargetLanguage& lang, bool with_corpus);

 private:
  const Sampler sampler_;
  std::recursive_mutex mutex_;
  std::map<const TargetLanguage*, Strings> samples_;
  std::map<std::pair<const TargetLanguage*, bool>, std::shared_ptr<const SeedPieces>> loaded_;
};

}  // namespace fuzzd
