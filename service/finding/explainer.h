// The patterns of a target's open findings, and the hits that they explain. Thread-safe.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "service/oracle/hit.h"
#include "service/reduce/pattern.h"
#include "service/store/findings.h"
#include "service/target/target.h"

namespace fuzzd {

using KnownPatterns = std::shared_ptr<const std::vector<KnownPattern>>;

// Empty if it has none that could explain a hit.
std::optional<KnownPattern> PatternOf(const Target& target, const Finding& finding);

class Explainer {
 public:
  Explainer(SharedDatabase& db, const RunContext& context, const Target& target)
      : db_(db), context_(context), target_(target) {}

  // The accepted first. None of these calls may be made within a transaction.
  KnownPatterns For(const std::string& language, const Strings& args);
  // To call when findings have changed.
  void Forget();

  // The finding whose pattern matches at the hit's probe, or nothing.
  std::string Explain(const Hit& hit, std::string_view seed, const std::string& language,
                      const Strings& args);
  // Names that finding in a hit that is about to be stored. A few are left to test the pattern.
  void Admit(Hit& hit, std::string_view seed, const std::string& language, const Strings& args);
  // Hands the hits that wait in a group to the findings that explain them.
  void ExplainGroup(const Backlog& group);

  // Folds into a new finding those that this build has opened, and that its pattern covers.
  void FoldNarrower(const Finding& finding);

 private:
  SharedDatabase& db_;
  const RunContext& context_;
  const Target& target_;
  std::mutex mutex_;
  std::optional<std::vector<KnownPattern>> all_;
  std::map<std::pair<std::string, Strings>, KnownPatterns> chosen_;
  std::map<std::string, int> tests_;  // By finding.
};

}  // namespace fuzzd
