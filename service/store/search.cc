#include "service/store/search.h"

#include <absl/strings/str_replace.h>

#include <array>

#include "generators/base/names.h"
#include "service/store/findings.h"

namespace fuzzd {
namespace {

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
      Add(filter.unconfirmed ? "1" : "shown != 'unconfirmed'");
    }
    if (!filter.target.empty()) Add("target = ?", {filter.target});
    if (!filter.language.empty()) Add("language = ?", {filter.language});
    if (filter.oracle) Add("oracle = ?", {NameOf(*filter.oracle)});
    if (filter.shrunk) Add("shrunk = ?", {*filter.shrunk});
    if (!filter.lane.empty()) Add("instr(lanes, '[' || ? || ']')", {filter.lane});
    const size_t of_tallies = terms_.size();
    if (filter.since) Add("opened_at >= ?", {*filter.since});
    if (filter.until) Add("opened_at < ?", {*filter.until});
    AddHits(filter);
    if (!filter.text.empty()) AddText(filter.text);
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
    pattern_ = "%" + absl::StrReplaceAll(text, {{"!", "!!"}, {"%", "!%"}, {"_", "!_"}}) + "%";
    Strings terms;
    for (const char* column : {"id", "label", "CAST(minimal AS TEXT)", "title", "family", "summary",
                               "context", "note", "tags"}) {
      terms.push_back(fmt::format("{} LIKE ? ESCAPE '!'", column));
      values_.emplace_back(pattern_);
    }
    Add("(" + Join(terms, " OR ") + ")");
  }

  void AddHits(const FindingFilter& filter) {
    if (filter.context.empty() && filter.kind.empty()) return;
    Strings terms;
    for (const auto& [column, value] :
         {std::pair("lane", &filter.lane), {"context", &filter.context}, {"kind", &filter.kind}}) {
      if (value->empty()) continue;
      terms.push_back(fmt::format("hits.{} = ?", column));
      values_.emplace_back(*value);
    }

    Add(R"(id IN (SELECT coalesce(merged_into, finding) FROM hits LEFT JOIN
                    (SELECT id, merged_into FROM findings WHERE merged_into IS NOT NULL) m ON m.id = finding
                  WHERE )" +
        Join(terms, " AND ") + ")");
  }

  std::string pattern_;
  Strings terms_;
  std::vector<Value> values_;
  bool fits_tallies_ = true;
};

}  // namespace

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
  const char* way = filter.text.empty()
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

std::vector<Tally> LoadTallies(Database& db) {
  std::vector<Tally> tallies;
  db.Query("SELECT target, oracle, shown, sum(findings) FROM tallies WHERE shrunk GROUP BY 1, 2, 3",
           {},
           [&](Row& row) { tallies.push_back({row.Text(), row.Text(), row.Text(), row.Int()}); });
  return tallies;
}

}  // namespace fuzzd
