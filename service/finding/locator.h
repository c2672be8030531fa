// Gives each finding its suspects, and merges those that they show to be one bug. Thread-safe.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "generators/random/mutator.h"
#include "service/finding/pin_code.h"
#include "service/finding/spectrum.h"

namespace fuzzd {

// A build that a finding may be a regression from.
struct OlderBuild {
  Judges& judges;
  CodeChanges& changes;
};

class Locator {
 public:
  Locator(SharedDatabase& db, const RunContext& context, CoverageReader& reader, PinCode& code)
      : db_(db), context_(context), reader_(reader), code_(code) {}

  // Takes a finding that has no suspects or, with `also_stale`, only those of another pin. Returns
  // false if there is none. `changes` are those since the target's reference, or null.
  bool LocateNext(Judges& judges, CodeChanges* changes, bool also_stale);
  void Locate(Judges& judges, const Finding& finding, const OlderBuild* older);

 private:
  // What all findings of a language are held against.
  struct Comparands {
    std::shared_ptr<const SeedPieces> seeds;
    BlockTally background;
    std::unique_ptr<Mutator> mutator;  // Null without a grammar.
  };

  std::optional<Finding> Claim(const Target& target, bool also_stale);
  const Comparands& ComparandsOf(Judges& judges, const std::string& language);
  bool IsDecidedAt(Judges& judges, const Finding& finding, const BlockId& block);
  void MergeIfOneBug(Judges& judges, const Finding& finding, const BlockId& first);

  SharedDatabase& db_;
  const RunContext& context_;
  CoverageReader& reader_;
  PinCode& code_;
  std::mutex mutex_;
  std::set<std::string> claimed_;
  BlockSet harmless_;                    // What any near miss has run.
  std::map<std::string, bool> decided_;  // By finding: at its first suspect.
  std::mutex comparands_mutex_;
  std::map<std::string, Comparands> comparands_;  // By language.
};

}  // namespace fuzzd
