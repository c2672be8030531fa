// What a coordinator gives its workers by hash. Thread-safe.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "service/fleet/messages.h"
#include "service/run/sweeper.h"

namespace fuzzd {

class BlobServer {
 public:
  // Besides the languages that are swept, workers are held to the `more` ones.
  BlobServer(const Target& target, Sweeper& sweeper, const Strings& more, const Stop& stop);

  const std::string& setup_hash() const { return setup_hash_; }
  // Its seeds can be had for as long as the job lives.
  SweepOrder OrderFor(const Job& job);

  // These throw NotFound.
  std::string Text(const std::string& hash) const;
  std::string PieceOfFile(const std::string& hash, uint64_t offset) const;

 private:
  ShippedBuild Ship(const Target& target);

  const Sweeper& sweeper_;
  std::map<std::string, Path> files_;
  std::string setup_;
  std::string setup_hash_;
  mutable std::mutex mutex_;
  std::multimap<std::string, std::weak_ptr<const Source>> seeds_;
  size_t seeds_after_tidying_ = 0;
};

LanguageFacts FactsOf(const TargetLanguage& lang, const Stop& stop);

}  // namespace fuzzd
