// The reviewed list of files on which a target is meant to differ from its reference.
#pragma once

#include <map>
#include <string>
#include <vector>
#include "service/compare/comparison.h"

namespace fuzzd {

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
