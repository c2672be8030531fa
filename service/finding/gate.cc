#include "service/finding/gate.h"

#include <algorithm>
#include <set>

#include <array>
#include "service/finding/recheck.h"
#include "service/reduce/pattern.h"
#include "service/store/findings.h"
#include "service/store/hit_results.h"
#include "service/store/hits.h"
#include "service/store/search.h"

namespace fuzzd {
namespace {

bool Matches(const TagRule& rule, const Finding& finding) {
  return (rule.target.empty() || rule.target == finding.target) &&
         rule.oracle.value_or(finding.oracle) == finding.oracle &&
         (rule.pattern.empty() || rule.pattern.Finds(finding.signature) ||
          rule.pattern.Finds(finding.family) || rule.pattern.Finds(finding.context) ||
          rule.pattern.Finds(finding.minimal.input));
}

using GateList = std::vector<Finding> Gate::*;
constexpr std::array<GateList, 4> kPresentLists = {&Gate::failing, &Gate::known, &Gate::ignored,
                                                   &Gate::undecided};

// Where a finding goes from the list that it would be in with no reference.
GateList ListFor(const Finding& finding, GateList without, bool is_unfinished, bool only_new) {
  if (finding.novelty == Novelty::kRegression) return &Gate::failing;
  if (without == &Gate::known || without == &Gate::ignored) return without;
  // What has once been confirmed takes more than not showing now to be excused.
  if (finding.novelty == Novelty::kUnknown ||
      (finding.novelty == Novelty::kUnconfirmed && finding.shrunk))
    return &Gate::failing;
  if (!only_new) return without;
  return is_unfinished ? &Gate::undecided : &Gate::in_reference;
}

}  // namespace

void ApplyTags(Database& db, const std::string& target, const std::vector<TagRule>& rules) {
  db.Transact([&] {
    for (const Finding& finding : ListFindings(db, {.target = target})) {
      Strings tags;
      for (const TagRule& rule : rules) {
        if (Matches(rule, finding) && !Contains(tags, rule.tag)) tags.push_back(rule.tag);
      }
      if (tags != finding.tags) SetTags(db, finding.id, tags);
    }
  });
}

int64_t Gate::CountPresent() const {
  int64_t count = 0;
  for (const auto* list : {&failing, &known, &in_reference, &undecided})
    count += std::ranges::count_if(*list, &Finding::shrunk);
  return count;
}

int64_t Gate::CountWithoutReason() const {
  const auto lacks_reason = [](const Finding& finding) { return finding.known_because == ""; };
  return std::ranges::count_if(known, lacks_reason) + std::ranges::count_if(stale, lacks_reason);
}

Gate DecideGate(Database& db, const RunContext& context, const Target& target) {
  std::vector<Finding> findings = ListFindings(db, {.target = context.target});

  Gate gate;
  for (Finding& finding : findings) {
    if (!CanJudge(target, finding.language, finding.oracle)) continue;
    std::vector<Finding>* list = &gate.failing;

    if (finding.known_because) {
      const bool stale = finding.state == State::kFixed && finding.checked_build == context.build;
      list = stale ? &gate.stale : &gate.known;
    } else if (!finding.IsPresent() ||
               (!context.varies_options && !HasArguments(context.args, finding.args))) {
      continue;
    } else if (finding.ignored_because) {
      list = &gate.ignored;
    } else if (!finding.shrunk && IsAcceptedByItsHits(db, finding.id)) {
      list = &gate.known;
    }
    list->push_back(std::move(finding));
  }
  return gate;
}

void ConsultReference(Database& db, const RunContext& context, RegressionFinder& finder,
                      Judges& judges, bool only_new, Gate& gate) {
  std::map<std::string, ComparedHits> compared =
      LoadComparisons(db, context, judges.target().LanguageNames());
  std::vector<Sighting> reproductions;
  for (const GateList list : kPresentLists) {
    for (const Finding& finding : gate.*list) {
      // Shrinking may have come upon a regression, and an entry of the baseline has no hits.
      if (finding.IsPresent() && (finding.shrunk || !compared.contains(finding.id)))
        reproductions.push_back(Sighting::Of(db, finding));
    }
  }
  bool was_stopped = false;
  try {
    finder.CompareInBatches(judges, judges.OfReference(), std::move(reproductions),
                            [&](const Sighting& one, Novelty novelty) {
                              compared[one.label].novelty =
                                  std::max(compared[one.label].novelty, {novelty});
                              if (novelty == Novelty::kRegression)
                                gate.regressions[one.label] = one;
                            });
  } catch (const Stopped&) {
    was_stopped = gate.is_unfinished = true;
  }

  Gate before;
  for (const GateList list : kPresentLists) std::swap(before.*list, gate.*list);
  for (const GateList list : kPresentLists) {
    for (Finding& finding : before.*list) {
      const ComparedHits& hits = compared[finding.id];
      finding.novelty = hits.novelty;
      if (hits.novelty) SetNovelty(db, finding.id, *hits.novelty);
      if (hits.novelty == Novelty::kRegression && !gate.regressions.contains(finding.id))
        gate.regressions[finding.id] = Sighting::Of(LoadHit(db, hits.simplest));
      gate.is_unfinished |= hits.uncompared > 0;
      const GateList to = ListFor(finding, list, was_stopped || hits.uncompared > 0, only_new);
      (gate.*to).push_back(std::move(finding));
    }
  }
}

}  // namespace fuzzd
