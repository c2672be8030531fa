// Turns corpus files into stored seeds, each when a lane first comes to it. Thread-safe.
#pragma once

#include <mutex>
#include <span>
#include <vector>

#include <deque>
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
  Fate fate = Fate::kFormatted;
  int64_t written = 0;  // Seed ids; 0 for none.
  int64_t derived = 0;
  Choice choice;  // The options that the file asks for.
};

// A file, a section of a large one, or a kept program.
struct Portion {
  uint32_t file = 0;    // An index into the corpus.
  int64_t section = 0;  // A seed's id; 0 for the whole file.

  auto operator<=>(const Portion&) const = default;
};

class SeedSupply {
 public:
  SeedSupply(SharedDatabase& db, const RunContext& context, std::vector<CorpusFile> files);

  // The corpus. Kept programs have the indices after it, and are in no count.
  const std::vector<CorpusFile>& files() const { return files_; }
  const CorpusFile& file(uint32_t index) const;
  Portion AddKept(const TargetLanguage& lang, const SeedRecord& seed);
  FileCounts counts() const;

  // Its sections, or the whole file if it has none.
  std::vector<Portion> Cut(uint32_t file);
  // Throws once it is clear that the target formats next to nothing.
  std::vector<FileSeeds> Open(Judges& judges, std::span<const Portion> portions);
  // AcceptedOptions, asked once. Warns of the values that it leaves out.
  Choice Accepted(Judges& judges, const TargetLanguage& lang, const Choice& choice);
  // The same check, for a corpus too small to have set it off.
  void CheckAtEnd() const;

 private:
  struct Unknown;

  struct Sections {
    std::vector<Portion> portions;
    Choice choice;
  };

  std::optional<CorpusInput> Read(uint32_t file);
  std::optional<Unknown> Load(Judges& judges, Portion portion, bool trusts_state);

  void Settle(Judge& judge, std::vector<Unknown> unknown);
  void Record(const Unknown& unknown, const SeedOutcome& outcome);
  void CheckHealth(int64_t enough_files) const;

  SharedDatabase& db_;
  const RunContext& context_;
  const std::vector<CorpusFile> files_;
  mutable std::mutex mutex_;
  std::deque<CorpusFile> kept_;
  std::map<Portion, FileSeeds> seeds_;
  std::vector<bool> counted_;  // By file.
  std::map<std::pair<const TargetLanguage*, Choice>, Choice> accepted_;
  std::mutex cutting_;
  std::map<uint32_t, Sections> sections_;
  FileCounts counts_;
  std::string first_failure_;
};

}  // namespace fuzzd
