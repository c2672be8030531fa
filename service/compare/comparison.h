// Compares a target's output with that of another formatter, and holds the differences to a ledger:
// the reviewed list of those that are meant.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "service/run/corpus.h"
#include "service/target/target.h"

namespace fuzzd {

struct ComparedFile {
  enum class Result : uint8_t { kSame, kDifferent, kTargetFails, kReferenceFails, kUnusable };

  std::string name;
  Result result = Result::kSame;
  int64_t same_lines = 0;
  int64_t lines = 0;  // Of the longer output.

  // A file that only the target fails on differs too.
  bool differs() const { return result == Result::kDifferent || result == Result::kTargetFails; }
  bool was_compared() const { return differs() || result == Result::kSame; }
};

struct ComparisonOptions {
  // From the target's language to the reference's. It is applied to the reference's input, and to
  // the target's output.
  Strings translate;
  // Gets a snapshot of each file that differs, and loses that of each file that agrees.
  std::optional<Path> snapshots;
  int jobs = 1;
};

std::vector<ComparedFile> Compare(const Target& target, const Target& reference,
                                  const std::vector<CorpusFile>& files,
                                  const ComparisonOptions& options, Stop& stop);

// The share of lines that both outputs have, over all files that were compared.
double SimilarityIndex(const std::vector<ComparedFile>& files);

// Reasons, by file name.
using Ledger = std::map<std::string, std::string>;
Ledger ReadLedger(const Path& file);

struct LedgerCheck {
  Strings unlisted;  // They differ, and the ledger does not say why.
  Strings stale;     // The ledger lists them, and they agree.
  Strings unseen;    // The ledger lists them, and they were not compared.
};
LedgerCheck CheckLedger(const Ledger& ledger, const std::vector<ComparedFile>& files);

}  // namespace fuzzd
