#include <algorithm>
#include <set>
#include <tuple>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/cli/client.h"
#include "service/cli/command_line.h"
#include "service/report/text.h"
#include "service/store/findings.h"
#include "service/store/hits.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

struct FindingsRequest : Request {
  std::string oracle;
  std::optional<size_t> limit;
  bool labels = false;
  std::string by;
  std::optional<size_t> sample;
};

std::vector<HitSummary> SelectHits(Database& db, const FindingsRequest& request) {
  const std::string id = request.operands.empty() ? "" : LoadFinding(db, request.operands[0]).id;
  const std::optional<Oracle> oracle =
      request.oracle.empty() ? std::nullopt : std::optional(ParseName<Oracle>(request.oracle));
  std::vector<HitSummary> hits;
  ForEachHit(db, request.target.name, id, [&](const HitSummary& hit) {
    if (oracle.value_or(hit.oracle) == hit.oracle) hits.push_back(hit);
  });
  return hits;
}

int PrintLabels(const FindingsRequest& request, const std::vector<HitSummary>& hits) {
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

int PrintHistogram(const FindingsRequest& request, const std::vector<HitSummary>& hits) {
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

int FindingsCommand(const FindingsRequest& request) {
  Client client(request);
  if (request.server.empty() && !Database::ExistsIn(request.state))
    Log("nothing has been swept in {} yet; start with `fuzzctl run`", request.state);
  if (request.sample)
    return PrintLabels(request, Sample(SelectHits(client.db(), request), *request.sample,
                                       request.seed.value_or(0)));
  if (request.labels) return PrintLabels(request, SelectHits(client.db(), request));
  if (!request.by.empty()) return PrintHistogram(request, SelectHits(client.db(), request));
  if (!request.operands.empty()) {
    client.Show("/findings/*", request.operands[0]);
    return kExitPassed;
  }
  const bool is_paged = request.limit || !request.server.empty();
  client.Show("/findings", "",
              {{"target", request.target.name},
               {"oracle", request.oracle},
               {"all", request.all ? "true" : ""},
               {"limit", is_paged ? std::to_string(request.limit.value_or(kLargestPage)) : ""}});
  return kExitPassed;
}

}  // namespace

void AddFindingsCommands(CommandLine& line) {
  auto& r = line.NewRequest<FindingsRequest>();
  Flags findings =
      line.Add(r, "findings", FindingsCommand, "List the findings, the most severe first",
               {"--oracle comment-lost --limit 10", "--by context", "ID --json"});
  findings.Operands("ID", 0, 1, "Only this finding");
  findings.TargetName();
  findings.Value("--oracle", r.oracle, "NAME", "Only this oracle's");
  findings.Value("--limit", r.limit, "N", "At most this many");
  findings.Switch("--all", r.all,
                  "Fold no family, and list the groups that wait or are unconfirmed");
  findings.Switch("--labels", r.labels, "The label of every probe that hit");
  findings.Value("--by", r.by, "KEY", "A histogram of the hits")
      ->check(CLI::IsMember({"oracle", "context", "kind", "decision"}))
      ->excludes("--labels");
  findings.Value("--sample", r.sample, "N", "The labels of this many hits of each finding")
      ->excludes("--by");
  findings.Value("--seed", r.seed, "N", "Draw another sample");
  line.AllowServer(findings, {"ID", "--target", "--oracle", "--limit", "--all"});
}

}  // namespace fuzzd
