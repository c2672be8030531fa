// Turns corpus files into stored seeds, each when a lane first comes to it. Thread-safe.
#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "service/oracle/judge.h"
#include "service/run/corpus.h"
#include "service/store/database.h"
#include "service/store/seeds.h"

namespace fuzzd {

// Of the files that the run has come to so far, but for the total.
struct FileCounts {
  int64_t total = 0;
  int64_t formatted = 0;
  int64_t unparsable = 0;
  int64_t failing = 0;   // Valid, but the target cannot format them.
  int64_t unusable = 0;  // Unreadable, binary or oversized.
  // Among the formatted, those that no parser vouches for in whole; and the first few, with why.
  int64_t unvalidated = 0;
  std::vector<std::pair<std::string, std::string>> why_unvalidated;
};

struct FileSeeds {
  bool opened = false;
  Fate fate = Fate::kFormatted;
  int64_t written = 0;  // Seed ids; 0 for none.
  int64_t derived = 0;
};

class SeedSupply {
 public:
  SeedSupply(SharedDatabase& db, const RunContext& context, std::vector<CorpusFile> files);

  const std::vector<CorpusFile>& files() const { return files_; }
  FileCounts counts() const;

  // Takes indices into files(). Throws once it is clear that the target formats next to nothing.
  std::vector<FileSeeds> Open(Judges& judges, std::span<const uint32_t> indices);
  // The same check, for a corpus too small to have set it off.
  void CheckAtEnd() const;

 private:
  struct Unknown;

  std::optional<Unknown> Load(uint32_t index, bool trusts_state);
  void Settle(Judge& judge, std::vector<Unknown> unknown);
  void Record(uint32_t index, int64_t seed, const SeedOutcome& outcome);
  void CheckHealth(int64_t enough_files) const;

  SharedDatabase& db_;
  const RunContext& context_;
  const std::vector<CorpusFile> files_;
  mutable std::mutex mutex_;
  std::vector<FileSeeds> seeds_;
  FileCounts counts_;
  std::string first_failure_;
};

}  // namespace fuzzd
