#include "service/finding/gate.h"

#include <algorithm>
#include <set>

#include "service/finding/recheck.h"
#include "service/store/findings.h"
#include "service/store/search.h"

namespace fuzzd {
namespace {

constexpr size_t kFindingsPerReplay = 64;

bool Matches(const TagRule& rule, const Finding& finding) {
  return (rule.target.empty() || rule.target == finding.target) &&
         rule.oracle.value_or(finding.oracle) == finding.oracle &&
         (rule.pattern.empty() || rule.pattern.Finds(finding.signature) ||
          rule.pattern.Finds(finding.context) || rule.pattern.Finds(finding.minimal.input));
}

bool BreaksAnOracle(Database& db, Judges& judges, const Finding& finding) {
  return !judges.For(finding.language, finding.args)
              .RunOne(ReproductionOf(db, finding))
              .violations.empty();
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
  return std::ssize(failing) + std::ssize(known) + std::ssize(in_reference) + std::ssize(undecided);
}

int64_t Gate::CountWithoutReason() const {
  const auto lacks_reason = [](const Finding& finding) { return finding.known_because == ""; };
  return std::ranges::count_if(known, lacks_reason) + std::ranges::count_if(stale, lacks_reason);
}

Gate DecideGate(Database& db, const RunContext& context, const Target& target) {
  std::vector<Finding> findings = ListFindings(db, {.target = context.target});
  std::set<Oracle> accepted;
  for (const Finding& finding : findings) {
    if (finding.known_because || finding.ignored_because) accepted.insert(finding.oracle);
  }
  const auto is_given = [&](const std::string& arg) {
    return context.varies_options || Contains(context.args, arg);
  };
  Gate gate;
  for (Finding& finding : findings) {
    if (!CanJudge(target, finding.language, finding.oracle)) continue;
    std::vector<Finding>* list = &gate.failing;
    if (finding.known_because) {
      const bool stale = finding.state == State::kFixed && finding.checked_build == context.build;
      list = stale ? &gate.stale : &gate.known;
    } else if (!finding.IsPresent() || !std::ranges::all_of(finding.args, is_given)) {
      continue;
    } else if (finding.ignored_because) {
      list = &gate.ignored;
    } else if (!finding.shrunk && accepted.contains(finding.oracle)) {
      list = &gate.undecided;
    }
    list->push_back(std::move(finding));
  }
  return gate;
}

void ExcuseOld(SharedDatabase& db, const Target& reference, const Stop& stop, Gate& gate) {
  Judges judges(reference, stop);
  std::vector<Finding> all = std::exchange(gate.failing, {});
  std::ranges::stable_partition(all, &Finding::shrunk);
  size_t done = 0;
  try {
    while (done < all.size()) {
      const auto batch =
          std::span(all).subspan(done, std::min(kFindingsPerReplay, all.size() - done));
      for (const Presence presence : Replay(db, judges, batch)) {
        const Finding& finding = all[done];
        const bool old = finding.oracle == Oracle::kDrift
                             ? BreaksAnOracle(db.alone(), judges, finding)
                             : presence == Presence::kPresent;
        (old ? gate.in_reference : gate.failing).push_back(finding);
        ++done;
      }
    }
  } catch (const Stopped&) {
    gate.undecided.insert(gate.undecided.end(), all.begin() + static_cast<ptrdiff_t>(done),
                          all.end());
  }
}

}  // namespace fuzzd
