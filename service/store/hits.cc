#include "service/store/hits.h"

#include <fmt/core.h>

#include <sstream>

#include "service/lanes/table.h"
#include "service/oracle/hit.h"
#include "service/store/findings.h"
#include "service/store/hit_results.h"
#include "service/store/seeds.h"

namespace fuzzd {
namespace {

// A group is unconfirmed once this many of its hits are, or all.
constexpr int kHitsToTry = 5;

const std::string kLabelSql =
    fmt::format("seeds.path || '~' || substr(seeds.hash, 1, {}) || hits.probe", kLabelHashDigits);

std::string EncodeEdits(const Edits& edits) {
  std::string text;
  for (const Edit& edit : edits) {
    text +=
        fmt::format("{} {} {}\n{}", edit.span.begin, edit.span.end, edit.text.size(), edit.text);
  }
  return text;
}

Edits DecodeEdits(const std::string& text) {
  Edits edits;
  std::istringstream in(text);
  Span span;
  for (size_t length = 0; in >> span.begin >> span.end >> length && length <= text.size();) {
    std::string bytes(length, '\0');
    in.ignore().read(bytes.data(), std::ssize(bytes));
    edits.push_back({span, std::move(bytes)});
  }
  return edits;
}

std::vector<Hit> SelectHits(Database& db, const std::string& rest, Values values) {
  std::vector<Hit> hits;
  db.Query("SELECT " + kLabelSql +
               R"(, edits, relation, g.oracle, hits.context, key, seeds.bytes, growth, hits.id,
                         hits.finding, g.target, seeds.language, g.args
                  FROM hits JOIN seeds ON seeds.id = seed JOIN hit_groups g ON g.id = hit_group )" +
               rest,
           values, [&](Row& row) {
             hits.push_back({Label::Parse(row.Text()).value_or(Label()),
                             DecodeEdits(row.Text()),
                             ParseRelation(row.Text()),
                             {ParseName<Oracle>(row.Text())},
                             row.Text(),
                             row.Text(),
                             row.Text(),
                             row.Text(),
                             row.Int(),
                             row.Text(),
                             row.Text(),
                             row.Text(),
                             DecodeList(row.Text())});
           });
  return hits;
}

// Makes `finding` the unshrunk finding of a group, and returns its id.
std::string OpenUnshrunk(Database& db, const RunContext& context, Finding finding,
                         const std::string& key) {
  finding.signature =
      fmt::format("unshrunk {} | {} | {}", finding.language, key, Join(finding.args, " "));
  finding.id = FindingId(finding.target, finding.signature);
  finding.shrunk = false;
  db.Execute("DELETE FROM aliases WHERE id = ?", {finding.id});
  OpenFinding(db, context, finding);
  return finding.id;
}

}  // namespace

bool StoreHit(Database& db, const RunContext& context, const SeedRecord& seed,
              std::string_view lane, const Hit& hit) {
  const std::string args = EncodeList(context.args);
  std::optional<int64_t> group;
  std::string finding;
  db.Query(R"(SELECT g.id, g.finding FROM hit_groups g JOIN findings f ON f.id = g.finding
              WHERE g.target = ? AND g.language = ? AND g.args = ? AND g.key = ?
                AND (f.state IN ('open', 'reopened') OR (f.state = 'unconfirmed'
                  AND (SELECT count(*) FROM hits JOIN hit_results r ON hit = hits.id
                       WHERE finding = f.id AND r.build = ? AND result = 'unconfirmed') >= ?)))",
           {context.target, seed.language, args, hit.group, context.build, kHitsToTry},
           [&](Row& row) {
             group = row.Int();
             finding = row.Text();
           });
  const bool is_new = !group;
  if (is_new) {
    finding = OpenUnshrunk(db, context,
                           {.target = context.target,
                            .language = seed.language,
                            .oracle = hit.violation.oracle,
                            .detail = hit.violation.detail,
                            .summary = hit.violation.note,
                            .context = hit.context,
                            .args = context.args,
                            .label = LabelIn(seed, hit.label).ToString()},
                           hit.group);
    group = db.Int(R"(INSERT INTO hit_groups (target, language, args, key, finding)
                      VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET finding = ?5 RETURNING id)",
                   {context.target, seed.language, args, hit.group, finding});
  }
  const auto& flipped = hit.violation.flipped;
  const auto id = db.Int(
      R"(INSERT INTO hits (seed, probe, hit_group, finding, build, lane, kind, context, decisions,
                           relation, sites, edits, growth)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, nullif(?13, ''))
         ON CONFLICT DO UPDATE SET finding = ?4, build = ?5, edits = ?12, growth = excluded.growth RETURNING id)",
      {seed.id, hit.label.Suffix(), group, finding, context.build, lane, hit.label.kind,
       hit.context, flipped ? std::optional(Join(*flipped, ", ")) : std::nullopt,
       hit.relation->name, hit.label.offsets.size(), EncodeEdits(hit.edits), hit.growth});
  StoreHitResult(db, id.value_or(0), context.build, HitResult::kFails);
  if (is_new) db.Execute("UPDATE findings SET original = ? WHERE id = ?", {id, finding});
  return is_new;
}

std::string SetApart(Database& db, int64_t id) {
  const Hit hit = LoadHit(db, id);

  const auto group = db.Int("SELECT hit_group FROM hits WHERE id = ?", {id});
  const Finding from = LoadFinding(db, hit.finding);
  const RunContext context{hit.target, hit.args,
                           db.Int("SELECT build FROM hits WHERE id = ?", {id}).value_or(0)};
  std::string apart = OpenUnshrunk(db, context,
                                   {.target = hit.target,
                                    .language = hit.language,
                                    .oracle = from.oracle,
                                    .detail = from.detail,
                                    .summary = from.summary,
                                    .args = hit.args,
                                    .label = hit.label.ToString(),
                                    .original = id},
                                   hit.group);
  db.Execute("UPDATE hit_groups SET finding = ?, apart = 1 WHERE id = ?", {apart, group});
  db.Execute("UPDATE hits SET finding = ? WHERE hit_group = ? AND finding = ?",
             {apart, group, hit.finding});
  return apart;
}

Hit LoadHit(Database& db, int64_t id) { return SelectHits(db, "WHERE hits.id = ?", {id}).at(0); }

std::vector<Hit> FindHits(Database& db, int64_t seed, const std::string& probe,
                          const std::string& target) {
  return SelectHits(db,
                    "WHERE seed = ?1 AND probe = ?2 AND ?3 IN ('', g.target) ORDER BY build DESC",
                    {seed, probe, target});
}

std::optional<Hit> SimplestHit(Database& db, const std::string& finding, int64_t build) {
  const auto id = db.Int(R"(
      WITH own AS (SELECT hits.id, seed, sites, probe, result, novelty FROM hits
                   LEFT JOIN hit_results r ON hit = hits.id AND r.build = ?2 WHERE finding = ?1)
      SELECT own.id FROM own JOIN seeds ON seeds.id = seed WHERE result IS NOT 'unconfirmed'
      ORDER BY result IS NOT 'fails', result IS 'passes', novelty IS NOT 'regression',
        seed IN (SELECT seed FROM own WHERE result = 'unconfirmed'), sites, size, hash, probe LIMIT 1)",
                         {finding, build});
  return id ? std::optional(LoadHit(db, *id)) : std::nullopt;
}

bool MarkUnconfirmed(Database& db, const Hit& hit, int64_t build) {
  StoreHitResult(db, hit.id, build, HitResult::kUnconfirmed);
  return db.Int(R"(SELECT sum(result IS 'unconfirmed') < min(sum(result IS NOT 'passes'), ?3)
                     OR sum(result IS 'fails' AND novelty IS 'regression')
                   FROM hits LEFT JOIN hit_results r ON hit = hits.id AND r.build = ?2 WHERE finding = ?1)",
                {hit.finding, build, kHitsToTry}) == 1;
}

void ForEachHit(Database& db, const std::string& target, const std::string& finding,
                const std::function<void(const HitSummary&)>& visit) {
  db.Query(
      "SELECT " + kLabelSql +
          R"( AS label, coalesce(merged_into, f.id), f.oracle, lane, kind, hits.context, decisions
              FROM findings f JOIN hits ON hits.finding = f.id JOIN seeds ON seeds.id = seed
              WHERE ?1 IN ('', f.target) AND ?2 IN ('', f.id, merged_into) AND state != 'unconfirmed'
              ORDER BY 1)",
      {target, finding}, [&](Row& row) {
        visit({row.Text(), row.Text(), ParseName<Oracle>(row.Text()), row.Text(), row.Text(),
               row.Text(), row.MaybeText()});
      });
}

void ForEachHitOfLane(Database& db, const RunContext& context, const std::string& lane,
                      const std::function<void(const Hit&)>& visit) {
  db.Query("SELECT id FROM hits WHERE build = ? AND lane = ?", {context.build, lane},
           [&](Row& row) { visit(LoadHit(db, row.Int())); });
}

}  // namespace fuzzd
