// Rules about a suite as a whole. Each adds what it finds, and throws if its own file is unusable.
#pragma once

#include <string>
#include <vector>

#include "service/conformance/collection.h"

namespace fuzzd {

// catalogue.cc
void CheckCatalogue(const Path& folder, const Path& page, const Collection& collection,
                    Problems& problems);

// registry.cc. A case that may not have expect=fail gets a fault.
void CheckExpectedFailures(const Suite& suite, Collection& collection, Problems& problems);

// decisions.cc
void CheckDecisions(const Suite& suite, const DecisionRules& rules, const Collection& collection,
                    Problems& problems);
void CheckVariants(const DecisionRules& rules, const Options& options, const Collection& collection,
                   Problems& problems);

struct IndexEntry {
  std::string id;
  std::string verdict;
  std::vector<std::pair<std::string, std::string>> links;  // Each a text and where it leads.
};
// Without an inventory, of the decisions that the cases name.
std::vector<IndexEntry> IndexDecisions(const Suite& suite, const Collection& collection);

// provenance.cc
void CheckDeviations(const Suite& suite, const Collection& collection, Problems& problems);
void CheckOrigins(const Suite& suite, const Collection& collection, Problems& problems);
void CheckReasons(const Suite& suite, const Collection& collection, Problems& problems);

}  // namespace fuzzd
