#include "service/store/search.h"

#include <absl/strings/str_replace.h>

#include <absl/strings/ascii.h>
#include <array>
#include <deque>

#include "generators/base/names.h"
#include "service/store/findings.h"
#include "service/store/letter_case.h"
#include "service/store/pins.h"

namespace fuzzd {

namespace {

constexpr const char* kAllHits =
    "hits JOIN hit_groups g ON g.id = hit_group JOIN findings f ON f.id = hits.finding WHERE 1";
constexpr const char* kFamilySql = "coalesce(nullif(family, ''), oracle)";

constexpr std::array<const char*, 6> kStandingSql = {"shown IN ('open', 'reopened')",
                                                     "shown = 'reopened'",
                                                     "shown = 'fixed'",
                                                     "shown = 'ignored'",
                                                     "id IN (SELECT finding FROM baseline)",
                                                     "shown = 'unconfirmed'"};

struct OrderSql {
  const char* from;
  const char* columns;
};
constexpr std::array<OrderSql, 4> kOrderSql = {{
    {"severities CROSS JOIN findings INDEXED BY findings_by_oracle ON closed = is_closed AND "
     "validated = is_validated AND oracle = name",
     "rank, shrunk DESC, obscurity, hit_count DESC, id"},
    {"findings INDEXED BY findings_by_hits", "hit_count DESC, id"},
    {"findings INDEXED BY findings_by_time", "opened_at DESC, id"},
    {"findings INDEXED BY findings_by_size", "shrunk DESC, length(minimal), id"},
}};

// A WHERE clause. It points into the filter.
class Condition {
 public:
  explicit Condition(const FindingFilter& filter) {
    if (filter.standing) {
      Add(kStandingSql[static_cast<size_t>(*filter.standing)]);
    } else {
      Add(filter.unconfirmed || filter.latest ? "1" : "shown != 'unconfirmed'");
    }
    if (!filter.target.empty()) Add("target = ?", {filter.target});
    if (!filter.language.empty()) Add("language = ?", {filter.language});
    if (filter.oracle) Add("oracle = ?", {NameOf(*filter.oracle)});
    if (filter.shrunk) Add("shrunk = ?", {*filter.shrunk});
    if (!filter.lane.empty()) Add("instr(lanes, '[' || ? || ']')", {filter.lane});
    const size_t of_tallies = terms_.size();
    if (filter.since) Add("opened_at >= ?", {*filter.since});
    if (filter.until) Add("opened_at < ?", {*filter.until});
    if (filter.only_new)
      Add("unseen AND shrunk = 1 AND shown IN ('open', 'reopened') AND id NOT IN (SELECT finding "
          "FROM baseline)");
    if (filter.novelty) Add("novelty = ?", {NameOf(*filter.novelty)});
    if (!filter.family.empty()) Add(fmt::format("{} = ?", kFamilySql), {filter.family});
    AddHits(filter);
    for (const std::string& text : filter.texts) AddText(text);
    fits_tallies_ = terms_.size() == of_tallies && filter.standing != Standing::kKnown;
  }

  std::string sql() const { return Join(terms_, " AND "); }
  const std::vector<Value>& values() const { return values_; }
  // Whether it names only columns that the tallies have too.
  bool fits_tallies() const { return fits_tallies_; }

 private:
  void Add(std::string term, Values values = {}) {
    terms_.push_back(std::move(term));
    values_.insert(values_.end(), values.begin(), values.end());
  }

  void AddText(const std::string& text) {
    // LIKE knows the cases of ASCII, and is far quicker than folding.
    // Folding drops what is invisible, which may be all that is sought.
    const bool folds = !std::ranges::all_of(text, absl::ascii_isascii) && !FoldCase(text).empty();
    const std::string& pattern =
        patterns_.emplace_back("%" +
                               absl::StrReplaceAll(folds ? FoldCase(text) : text,
                                                   {{"!", "!!"}, {"%", "!%"}, {"_", "!_"}}) +
                               "%");
    const auto in_any = [&](const Strings& columns) {
      Strings terms;
      for (const std::string& column : columns) {
        terms.push_back(fmt::format("{}({}) LIKE ? ESCAPE '!'", folds ? "fold_case" : "", column));
        values_.emplace_back(pattern);
      }
      return Join(terms, " OR ");
    };
    const std::string own =
        in_any({"id", "label", "CAST(minimal AS TEXT)", "title", "family", "summary", "context",
                "note", "tags", "oracle", "target", "language"});
    const std::string merged = in_any({"id", "title", "note"});
    const std::string former = in_any({"id"});
    Add(fmt::format(
        R"(({} OR id IN (SELECT merged_into FROM findings WHERE merged_into NOTNULL AND ({})
                                     UNION SELECT finding FROM aliases WHERE {})))",
        own, merged, former));
  }

  void AddHits(const FindingFilter& filter) {
    const bool needs_hits = !filter.context.empty() || !filter.kind.empty();
    if (!needs_hits && filter.hit_language.empty() && !filter.latest) return;
    const bool has_tally = filter.latest && !needs_hits;
    std::string hits = has_tally ? kLatestTallies : filter.latest ? kLatestHits : kAllHits;
    for (const auto& [column, value] :
         {std::pair("lane", &filter.lane),
          {"hits.context", &filter.context},
          {"kind", &filter.kind},
          {has_tally ? "t.language" : "g.language", &filter.hit_language}}) {
      if (value->empty()) continue;
      hits += fmt::format(" AND {} = ?", column);
      values_.emplace_back(*value);
    }
    Add("id IN (SELECT coalesce(f.merged_into, f.id) FROM " + hits + ")");
  }

  std::deque<std::string> patterns_;
  Strings terms_;
  std::vector<Value> values_;
  bool fits_tallies_ = true;
};

}  // namespace

const std::string kLatestHits = R"(
    hits CROSS JOIN hit_groups g ON g.id = hit_group
    CROSS JOIN hit_results r ON r.hit = hits.id AND result = 'fails'
    CROSS JOIN findings f ON f.id = hits.finding AND f.state IN ('open', 'reopened')
    WHERE r.build IN )" + std::string(kLastSweptBuilds);
const std::string kLatestTallies = R"(
    hit_tallies t CROSS JOIN findings f ON f.id = t.finding AND f.state IN ('open', 'reopened')
    WHERE t.build IN )" + std::string(kLastSweptBuilds);

std::vector<Finding> ListFindings(Database& db, const FindingFilter& filter, Order order,
                                  Paging paging) {
  const Condition condition(filter);
  const auto [from, columns] = kOrderSql[static_cast<size_t>(order)];
  std::vector<Value> values = condition.values();
  values.insert(values.end(), {paging.limit, paging.offset});
  // The page is picked from an index, and only its rows are read whole.
  return SelectFindings(
      db,
      fmt::format(
          R"(JOIN severities ON is_closed = closed AND is_validated = validated AND name = oracle
                     WHERE f.rowid IN (SELECT findings.rowid FROM {0}
                                       WHERE merged_into IS NULL AND {1} ORDER BY {2} LIMIT ? OFFSET ?)
                     ORDER BY {2})",
          from, condition.sql(), columns),
      values);
}

int64_t CountFindings(Database& db, const FindingFilter& filter) {
  const Condition condition(filter);
  int64_t count = 0;
  // SQLite would take the index by target, and then jump about in the whole table.
  const char* way = filter.texts.empty()
                        ? (filter.since || filter.until ? "INDEXED BY findings_by_time" : "")
                        : "NOT INDEXED";
  db.QueryWith(
      condition.fits_tallies()
          ? "SELECT sum(findings) FROM tallies WHERE " + condition.sql()
          : fmt::format("SELECT count(*) FROM findings {} WHERE merged_into IS NULL AND {}", way,
                        condition.sql()),
      condition.values(), [&](Row& row) { count = row.Int(); });
  return count;
}

std::pair<std::optional<double>, std::optional<double>> OpeningTimes(Database& db,
                                                                     const FindingFilter& filter) {
  const Condition condition(filter);
  std::pair<std::optional<double>, std::optional<double>> times;
  db.QueryWith(
      "SELECT min(opened_at), max(opened_at) FROM findings WHERE merged_into IS NULL AND " +
          condition.sql(),
      condition.values(), [&](Row& row) { times = {row.MaybeReal(), row.MaybeReal()}; });
  return times;
}

Page<Family> ListFamilies(Database& db, const FindingFilter& filter, Paging paging) {
  const Condition condition(filter);
  Page<Family> page;
  db.QueryWith(
      fmt::format(R"(SELECT target, {}, count(*) FROM findings WHERE merged_into IS NULL AND {}
                              GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2)",
                  kFamilySql, condition.sql()),
      condition.values(),
      [&](Row& row) { page.Offer({row.Text(), row.Text(), row.Int()}, paging); });
  return page;
}

std::vector<Tally> LoadTallies(Database& db) {
  std::vector<Tally> tallies;
  db.Query("SELECT target, oracle, shown, sum(findings) FROM tallies WHERE shrunk GROUP BY 1, 2, 3",
           {},
           [&](Row& row) { tallies.push_back({row.Text(), row.Text(), row.Text(), row.Int()}); });
  return tallies;
}

}  // namespace fuzzd
