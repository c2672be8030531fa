#include "service/finding/by_hand.h"

#include "generators/base/error.h"
#include "service/finding/baseline.h"
#include "service/finding/resolve.h"
#include "service/store/findings.h"
#include "service/store/hits.h"

namespace fuzzd {

std::string RootOf(Database& db, const std::string& id) {
  const Finding finding = LoadFinding(db, id);
  return finding.merged_into.value_or(finding.id);
}

std::string IgnoreFinding(Database& db, const std::string& id,
                          const std::optional<std::string>& reason) {
  if (reason && Trim(*reason).empty()) Fail("say why it is ignored");
  std::string root = RootOf(db, id);
  SetIgnored(db, root, reason);
  return root;
}

std::string NoteFinding(Database& db, const std::string& id, const std::string& text,
                        bool replace) {
  std::string noted = replace ? LoadFinding(db, id).id : RootOf(db, id);
  db.Transact([&] {
    const std::string old = replace ? "" : LoadFinding(db, noted).note;
    SetNote(db, noted, old.empty() ? text : old + "\n" + text);
  });
  return noted;
}

Strings SplitFinding(Database& db, const Path& baseline, const std::string& id,
                     const Strings& parts) {
  const Finding finding = LoadFinding(db, id);
  Strings ids;
  db.Transact([&] {
    if (parts.empty()) ids = Unmerge(db, finding.id);
    for (const std::string& label : parts) {
      const auto no_spec = [&](const std::string&) -> TargetSpec {
        Fail<NotFound>("{} is not a hit", label);
      };
      const Reproduction hit = Resolve(db, label, {finding.target, no_spec});
      if (!hit.finding || RootOf(db, hit.finding->id) != finding.id)
        Fail("{} is not part of {}", label, finding.id);
      ids.push_back(hit.by_id ? Unmerge(db, hit.finding->id).at(0) : SetApart(db, hit.hit));
    }
  });
  if (ids.empty())
    Fail("nothing was merged into {}; name the labels of the hits to split off", finding.id);
  // Or else the next run would read the merge back from the file.
  const auto unmerge = [&](Baseline& listed) {
    return std::ranges::count_if(ids, [&](const std::string& one) { return listed.Unmerge(one); }) >
           0;
  };
  if (Baseline trial(baseline); unmerge(trial)) Baseline::Change(baseline, db, unmerge);
  if (!Contains(ids, finding.id)) ids.insert(ids.begin(), finding.id);
  return ids;
}

}  // namespace fuzzd
