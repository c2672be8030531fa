#include "service/store/coverage.h"

#include "service/store/pins.h"

namespace fuzzd {
namespace {

const std::string kCells =
    " FROM lanes JOIN coverage ON lane = lanes.id WHERE build = ?1 AND language = ?2";

std::string OrFirst(const std::string& given, const Strings& all) {
  return given.empty() && !all.empty() ? all[0] : given;
}

}  // namespace

CoverageMap LoadCoverageMap(Database& db, const CoverageFilter& filter, Paging paging) {
  CoverageMap map{OrFirst(filter.target, ListTargets(db))};
  const std::optional<int64_t> build = LastSweptBuild(db, map.target);
  map.languages =
      db.Texts("SELECT DISTINCT language FROM lanes WHERE build = ? ORDER BY 1", {build});
  map.language = OrFirst(filter.language, map.languages);
  map.kinds = db.Texts("SELECT kind" + kCells + " GROUP BY kind ORDER BY min(name), kind",
                       {build, map.language});
  const Strings contexts =
      db.Texts("SELECT context" + kCells + R"( AND instr(lower(context), lower(?3))
      GROUP BY context HAVING max(failing) >= ?4 ORDER BY count(DISTINCT iif(failing, kind, NULL)) DESC, context)",
               {build, map.language, filter.text, filter.only_failing});
  map.rows.total = std::ssize(contexts);
  for (int64_t i = paging.offset; i < map.rows.total && std::ssize(map.rows.items) != paging.limit;
       ++i) {
    CoverageRow& one = map.rows.items.emplace_back(CoverageRow{contexts[i]});
    db.Query("SELECT kind, failing" + kCells + " AND context = ?3",
             {build, map.language, one.context}, [&](Row& row) {
               bool& failing = one.failing[row.Text()];
               failing |= row.Bool();
             });
  }
  return map;
}

}  // namespace fuzzd
