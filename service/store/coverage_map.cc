#include "service/store/coverage_map.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "generators/random/gap_kinds.h"
#include "service/store/pins.h"
#include "service/store/search.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

// A cell fails only for as long as a finding stands behind it. A hit may turn out to pass on the
// real command line, and a finding may be fixed.
std::string HitsOfCell() {
  return kLatestHits + R"( AND r.build = lanes.build AND hits.context = coverage.context
                           AND hits.kind = coverage.kind AND g.language = lanes.language)";
}

std::vector<CoverageRow> TriedRows(Database& db, int64_t build, const std::string& language) {
  std::vector<CoverageRow> rows;
  db.Query(fmt::format(R"(SELECT context, kind,
                            max(iif(failing, (SELECT count(DISTINCT coalesce(f.merged_into, f.id)) FROM {}), 0))
                          FROM lanes JOIN coverage ON lane = lanes.id
                          WHERE build = ? AND language = ? GROUP BY 1, 2 ORDER BY 1)",
                       HitsOfCell()),
           {build, language}, [&](Row& row) {
             std::string context = row.Text();
             if (rows.empty() || rows.back().context != context)
               rows.push_back({std::move(context)});
             const std::string kind = row.Text();
             rows.back().findings[kind] = row.Int();
           });
  return rows;
}

ptrdiff_t CountFailing(const CoverageRow& row) {
  return std::ranges::count_if(row.findings, [](const auto& cell) { return cell.second > 0; });
}

// Reading a grammar's rules takes too long for each poll. A loaded language is never dropped.
Strings KindsOf(const Language& language, const std::string& locator) {
  static std::mutex mutex;
  static std::map<const Language*, Strings> known;
  const std::lock_guard lock(mutex);
  if (const auto found = known.find(&language); found != known.end()) return found->second;
  Strings kinds;  // A rule that is always renamed makes no node of its own name.
  std::ranges::set_intersection(
      KindsWithGaps(Productions(LoadVocabulary(locator).grammar_json), language.profile()),
      language.grammar()->NamedKinds(), std::back_inserter(kinds));
  return known[&language] = std::move(kinds);
}

// None if the language's profile is no longer there, as with a state from another machine.
Strings KindsOfLanguage(const TargetSpec& spec, const std::string& name) {
  for (const std::string& locator : spec.languages) {
    if (IsProfilePath(locator) ? !IsFile(locator) : locator != name) continue;
    const Language& language = LoadLanguage(locator);
    if (language.name() == name && language.grammar() != nullptr) return KindsOf(language, locator);
  }
  return {};
}

Strings UntriedKinds(Database& db, const CoverageMap& map, const std::vector<CoverageRow>& tried) {
  const std::optional<PinRecord> pin = LatestPin(db, map.target);
  Strings kinds = pin ? KindsOfLanguage(pin->spec, map.status.language) : Strings();
  for (const CoverageRow& row : tried) {
    for (const std::string& kind : Split(row.context.substr(0, row.context.find(": ")), '/'))
      std::erase(kinds, kind);
  }
  return kinds;
}

}  // namespace

std::vector<CoverageStatus> LoadCoverage(Database& db, int64_t build) {
  std::vector<CoverageStatus> all;
  db.Query(
      fmt::format(
          R"(SELECT language, count(DISTINCT context), count(DISTINCT iif(packed, NULL, context)),
                     count(DISTINCT CASE WHEN failing AND EXISTS (SELECT 1 FROM {}) THEN context END)
              FROM lanes LEFT JOIN coverage ON lane = lanes.id WHERE build = ? GROUP BY language)",
          HitsOfCell()),
      {build}, [&](Row& row) { all.push_back({row.Text(), row.Int(), row.Int(), row.Int()}); });
  for (CoverageStatus& status : all) {
    db.Query(R"(SELECT sum(gaps), sum(gaps_left_out) FROM (
                  SELECT DISTINCT seed, gaps, gaps_left_out FROM cursors JOIN lanes ON lanes.id = lane
                  WHERE build = ? AND language = ?))",
             {build, status.language}, [&](Row& row) {
               status.gaps = row.Int();
               status.gaps_left_out = row.Int();
             });
  }
  return all;
}

CoverageMap LoadCoverageMap(Database& db, const CoverageFilter& filter, Paging paging) {
  const Strings targets = ListTargets(db);
  CoverageMap map{filter.target.empty() && !targets.empty() ? targets[0] : filter.target,
                  {filter.language}};
  const int64_t build = LastSweptBuild(db, map.target).value_or(0);
  const auto interest = [](const CoverageStatus& one) {
    return std::pair(one.contexts_failing, one.contexts_tried);
  };
  for (const CoverageStatus& one : LoadCoverage(db, build)) {
    map.languages.push_back(one.language);
    if (filter.language.empty()
            ? map.status.language.empty() || interest(one) > interest(map.status)
            : one.language == filter.language)
      map.status = one;
  }
  map.kinds = db.Texts(R"(SELECT kind FROM lanes JOIN coverage ON lane = lanes.id
                          WHERE build = ? AND language = ? GROUP BY kind ORDER BY min(name), kind)",
                       {build, map.status.language});
  std::vector<CoverageRow> rows = TriedRows(db, build, map.status.language);
  std::ranges::stable_sort(rows, std::greater(), CountFailing);
  for (std::string& kind : UntriedKinds(db, map, rows)) {
    rows.push_back({std::move(kind)});
    ++map.kinds_untried;
  }
  const std::string text = absl::AsciiStrToLower(std::string(Trim(filter.text)));
  for (CoverageRow& row : rows) {
    if ((filter.only_failing && CountFailing(row) == 0) ||
        (filter.only_untried && !row.findings.empty()))
      continue;
    if (HasText(absl::AsciiStrToLower(row.context), text)) map.rows.Offer(std::move(row), paging);
  }
  return map;
}

}  // namespace fuzzd
