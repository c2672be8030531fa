#include <algorithm>
#include <set>
#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/cli/commands.h"
#include "service/report/json.h"
#include "service/report/listings.h"
#include "service/report/text.h"
#include "service/store/findings.h"
#include "service/store/hits.h"
#include "service/store/search.h"
#include "service/system/log.h"
#include "service/triage/by_hand.h"

namespace fuzzd {
namespace {

std::vector<HitSummary> SelectHits(Database& db, const Request& request) {
  const std::string id = request.operands.empty() ? "" : LoadFinding(db, request.operands[0]).id;
  const std::optional<Oracle> oracle =
      request.oracle.empty() ? std::nullopt : std::optional(ParseOracle(request.oracle));
  std::vector<HitSummary> hits;
  ForEachHit(db, request.target.name, id, [&](const HitSummary& hit) {
    if (oracle.value_or(hit.oracle) == hit.oracle) hits.push_back(hit);
  });
  return hits;
}

int PrintLabels(const Request& request, const std::vector<HitSummary>& hits) {
  Strings labels;
  for (const HitSummary& hit : hits) {
    if (hit.lane != kShrinkLane && (labels.empty() || labels.back() != hit.label))
      labels.push_back(hit.label);
  }
  if (request.json) {
    Print(Dump({{"total", labels.size()}, {"labels", labels}}));
  } else {
    // The seed's hash names the file, so a label replays with its path escaped.
    std::string text;
    for (const std::string& label : labels) text += OneLine(label, SIZE_MAX) + "\n";
    Print(text);
  }
  return kExitPassed;
}

// Up to `count` hits of each finding, the same for the same seed.
std::vector<HitSummary> Sample(std::vector<HitSummary> hits, size_t count, uint64_t seed) {
  std::ranges::sort(hits, {}, [&](const HitSummary& hit) { return Hash64(hit.label, seed); });
  std::map<std::string, size_t> taken;
  std::erase_if(hits, [&](const HitSummary& hit) {
    return hit.lane == kShrinkLane || ++taken[hit.finding] > count;
  });
  std::ranges::sort(
      hits, {}, [](const HitSummary& hit) { return std::tie(hit.oracle, hit.finding, hit.label); });
  return hits;
}

std::optional<std::string> BinOf(const HitSummary& hit, const std::string& by) {
  if (by == "oracle") return std::string(NameOf(hit.oracle));
  if (by == "kind") return hit.kind.starts_with("pack:") ? "pack" : hit.kind;
  if (by == "context") return hit.context.empty() ? "(the whole file)" : hit.context;
  if (hit.oracle != Oracle::kNonIdempotent) return std::nullopt;
  if (!hit.decisions) return "(no trace)";
  return hit.decisions->empty() ? "(no flip explains it)" : *hit.decisions;
}

int PrintHistogram(const Request& request, const std::vector<HitSummary>& hits) {
  struct Bin {
    int64_t hits = 0;
    std::set<std::string> findings;
  };
  std::map<std::string, Bin> by_name;
  for (const HitSummary& hit : hits) {
    if (const std::optional<std::string> name = BinOf(hit, request.by)) {
      ++by_name[*name].hits;
      by_name[*name].findings.insert(hit.finding);
    }
  }
  std::vector<std::pair<std::string, Bin>> bins(by_name.begin(), by_name.end());
  std::ranges::stable_sort(bins, std::greater(),
                           [](const auto& entry) { return entry.second.hits; });
  bins.resize(std::min(bins.size(), request.limit.value_or(SIZE_MAX)));
  Json list = Json::array();
  std::vector<Strings> rows = {{"HITS", "FINDINGS", "", "BY " + request.by}};
  for (const auto& [name, bin] : bins) {
    list.push_back({{"name", name}, {"hits", bin.hits}, {"findings", bin.findings.size()}});
    rows.push_back({std::to_string(bin.hits), std::to_string(bin.findings.size()),
                    std::string(1 + 19 * bin.hits / bins[0].second.hits, '#'), name});
  }
  Print(request.json ? Dump({{"by", request.by}, {"bins", list}}) : TextTable(rows));
  return kExitPassed;
}

int Done(const Request& request, Database& db, const Strings& ids) {
  std::vector<Finding> findings;
  for (const std::string& id : ids) findings.push_back(LoadFinding(db, id));
  Print(request.json ? Dump(FindingsJson(db, findings, findings.size())) : FindingsTable(findings));
  return kExitPassed;
}

}  // namespace

int FindingsCommand(const Request& request) {
  Database db = request.OpenState();
  request.CheckTargetName(db);
  if (!Database::ExistsIn(request.state))
    Log("nothing has been swept in {} yet; start with `fuzzctl run`", request.state);
  if (request.sample)
    return PrintLabels(request,
                       Sample(SelectHits(db, request), *request.sample, request.seed.value_or(0)));
  if (request.labels) return PrintLabels(request, SelectHits(db, request));
  if (!request.by.empty()) return PrintHistogram(request, SelectHits(db, request));
  if (!request.operands.empty())
    return PrintListing(request, FindingListing(db, request.operands[0]));

  FindingFilter filter{.target = request.target.name, .unconfirmed = request.all};
  if (!request.oracle.empty()) filter.oracle = ParseOracle(request.oracle);
  const Paging paging{request.limit ? static_cast<int64_t>(*request.limit) : -1};
  Print(request.json ? Dump(FindingsPageJson(db, filter, Order::kSeverity, paging))
                     : FindingsPageText(db, filter, Order::kSeverity, paging));
  return kExitPassed;
}

int MergeCommand(const Request& request) {
  Database db = request.OpenState();
  db.Transact([&] {
    for (const std::string& id : std::span(request.operands).subspan(1))
      Merge(db, LoadFinding(db, request.operands[0]), LoadFinding(db, id));
  });
  return Done(request, db, {RootOf(db, request.operands[0])});
}

int SplitCommand(const Request& request) {
  Database db = request.OpenState();
  const Baseline baseline(request.LoadConfig().baseline);
  return Done(request, db,
              SplitFinding(db, baseline.file(), request.operands[0],
                           {request.operands.begin() + 1, request.operands.end()}));
}

int IgnoreCommand(const Request& request) {
  const std::optional<std::string> reason = request.IgnoreReason();
  Database db = request.OpenState();
  Strings ids;
  db.Transact([&] {
    for (const std::string& id : request.operands) ids.push_back(IgnoreFinding(db, id, reason));
  });
  return Done(request, db, ids);
}

int NoteCommand(const Request& request) {
  Database db = request.OpenState();
  const std::string id = NoteFinding(db, request.operands[0], request.NoteText(), request.undo);
  return PrintListing(request, FindingListing(db, id));
}

}  // namespace fuzzd
