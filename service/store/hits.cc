#include "service/store/hits.h"

#include <fmt/core.h>

#include <sstream>

#include <algorithm>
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
  db.Query(
      "SELECT " + kLabelSql +
          R"(, edits, relation, g.oracle, g.detail, hits.context, key, seeds.bytes, growth, hits.id,
                         hits.finding, g.target, seeds.language, g.args
                  FROM hits JOIN seeds ON seeds.id = seed JOIN hit_groups g ON g.id = hit_group )" +
          rest,
      values, [&](Row& row) {
        hits.push_back({Label::Parse(row.Text()).value_or(Label()),
                        DecodeEdits(row.Text()),
                        ParseRelation(row.Text()),
                        {ParseName<Oracle>(row.Text()), row.Text()},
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

  OpenFinding(db, context, finding);
  return finding.id;
}

// A hit that a finding held before it was signed again now has a new group.
void TakeOverRetired(Database& db, int64_t id) {
  struct Retired {
    int64_t hit = 0;
    std::string holder;
    bool has_passed = false;
  };
  std::vector<Retired> retired;
  db.Query(
      R"(SELECT old.id, old.finding, EXISTS (SELECT 1 FROM hit_results WHERE hit = old.id AND result = 'passes')
              FROM hits new JOIN hit_groups n ON n.id = new.hit_group
              CROSS JOIN hits old ON (old.seed, old.probe) = (new.seed, new.probe)
              CROSS JOIN hit_groups o ON o.id = old.hit_group
              WHERE new.id = ? AND o.retired AND (o.target, o.args, o.oracle) = (n.target, n.args, n.oracle))",
      {id}, [&](Row& row) { retired.push_back({row.Int(), row.Text(), row.Bool()}); });
  for (const auto& [hit, holder, has_passed] : retired) {
    const Finding now =
        LoadFinding(db, db.Text("SELECT finding FROM hits WHERE id = ?", {id}).value_or(""));
    if (!has_passed && now.shrunk) PassOnAcceptance(db, holder, now.id);
    if (!has_passed && !now.shrunk)
      db.Execute("UPDATE hits SET held_by = ? WHERE id = ?", {holder, id});
    db.Execute("UPDATE findings SET original = ? WHERE original = ?", {id, hit});
    db.Execute("DELETE FROM hits WHERE id = ?", {hit});
  }
}

}  // namespace

bool StoreHit(Database& db, const RunContext& context, const SeedRecord& seed,
              std::string_view lane, const Hit& hit) {
  const std::string args = EncodeList(context.args);
  std::optional<int64_t> group;
  std::string finding;
  db.Query(R"(SELECT g.id, g.finding FROM hit_groups g JOIN findings f ON f.id = g.finding
              WHERE g.target = ?1 AND g.language = ?2 AND g.args = ?3 AND g.key = ?4
                AND (NOT f.shrunk OR g.binds AND coalesce(g.binds_on, ?5) = ?5)
                AND (f.state IN ('open', 'reopened') OR (f.state = 'unconfirmed'
                  AND (SELECT count(*) FROM hits JOIN hit_results r ON hit = hits.id
                       WHERE finding = f.id AND r.build = ?5 AND result = 'unconfirmed') >= ?6)))",
           {context.target, seed.language, args, hit.group, context.build, kHitsToTry},
           [&](Row& row) {
             group = row.Int();
             finding = row.Text();
           });
  const bool is_apart =
      db.Int(
          "SELECT apart FROM hit_groups WHERE target = ? AND language = ? AND args = ? AND key = ?",
          {context.target, seed.language, args, hit.group}) == 1;
  const std::optional<std::string> explained =
      is_apart
          ? std::nullopt
          : db.Text(
                R"(SELECT id FROM findings WHERE id = coalesce((SELECT finding FROM aliases WHERE id = ?1), ?1)
           AND state IN ('open', 'reopened'))",
                {hit.finding});
  const bool is_new = !group && !explained;
  if (explained) finding = *explained;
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
  }
  if (!group) {
    group = db.Int(
        R"(INSERT INTO hit_groups (target, language, args, key, finding, detail, binds)
                      VALUES (?1, ?2, ?3, ?4, ?5, ?6, 0)
                      ON CONFLICT DO UPDATE SET finding = ?5, detail = ?6, binds = apart, binds_on = NULL
                      RETURNING id)",
        {context.target, seed.language, args, hit.group, finding, hit.violation.TellingDetail()});
  }
  // It may be waiting since an earlier build.
  const auto stored = db.Int("SELECT id FROM hits WHERE seed = ? AND probe = ? AND hit_group = ?",
                             {seed.id, hit.label.Suffix(), group});
  if (stored && explained)
    JoinFinding(db, LoadHit(db, *stored), finding, Binding::kNone, context.build);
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
  TakeOverRetired(db, id.value_or(0));
  return is_new;
}

void JoinFinding(Database& db, const Hit& hit, const std::string& finding, Binding binding,
                 int64_t build) {
  const std::optional<Finding> group = FindFinding(db, hit.finding);
  if (!group || group->shrunk) return;
  if (group->merged_into || group->ignored_because || ApartKey(db, group->id))
    binding = Binding::kLasting;
  const bool binds = binding != Binding::kNone;
  for (const std::string& holder : db.Texts("SELECT DISTINCT held_by FROM hits WHERE finding = ? "
                                            "AND held_by NOTNULL AND (? OR id = ?)",
                                            {group->id, binds, hit.id})) {
    PassOnAcceptance(db, holder, finding);
  }
  db.Execute(
      "UPDATE hits SET held_by = NULL WHERE finding = ? AND held_by NOTNULL AND (? OR id = ?)",
      {group->id, binds, hit.id});
  MoveHit(db, hit.id, finding);
  if (binds || !db.Int("SELECT 1 FROM hits WHERE finding = ?", {group->id})) {
    db.Execute(
        "UPDATE hit_groups SET binds = ?, binds_on = ? WHERE finding = ?",
        {binds, binding == Binding::kThisBuild ? std::optional(build) : std::nullopt, group->id});
    FoldInto(db, finding, group->id);
    return;
  }

  if (!db.Int(R"(SELECT 1 FROM hits LEFT JOIN hit_results r ON hit = hits.id AND r.build = ?2
                 WHERE finding = ?1 AND result IS NOT 'unconfirmed')",
              {group->id, build}))
    SetState(db, {.build = build}, group->id, State::kUnconfirmed);
}

bool IsAcceptedByItsHits(Database& db, const std::string& group) {
  const Strings holders =
      db.Texts("SELECT DISTINCT coalesce(held_by, '') FROM hits WHERE finding = ?", {group});
  return !holders.empty() && std::ranges::all_of(holders, [&](const std::string& id) {
    std::optional<Finding> holder = FindFinding(db, id);
    if (holder && holder->merged_into) holder = FindFinding(db, *holder->merged_into);
    return holder && (holder->known_because || holder->ignored_because);
  });
}

void RetireGroups(Database& db, const std::string& finding) {
  db.Execute(
      "UPDATE hit_groups SET retired = 1, key = key || ' | ' || id WHERE finding = ? AND NOT "
      "(apart OR retired)",
      {finding});
  // A sweep may have come to some of them already.
  std::vector<int64_t> again;
  db.Query(
      R"(SELECT DISTINCT new.id FROM hits old CROSS JOIN hits new ON (old.seed, old.probe) = (new.seed, new.probe)
              JOIN hit_groups g ON g.id = new.hit_group WHERE old.finding = ? AND NOT g.retired)",
      {finding}, [&](Row& row) { again.push_back(row.Int()); });
  for (const int64_t hit : again) TakeOverRetired(db, hit);
}

void MoveHit(Database& db, int64_t hit, const std::string& finding) {
  const std::string from = db.Text("SELECT finding FROM hits WHERE id = ?", {hit}).value_or("");
  db.Execute("UPDATE hits SET finding = ? WHERE id = ?", {finding, hit});
  const auto next = db.Int("SELECT min(id) FROM hits WHERE finding = ?", {from});
  db.Execute(
      "UPDATE findings SET original = ?1, label = coalesce(?2, label) WHERE original = ?3 AND ?4 "
      "IN (id, merged_into) AND id != ?5",
      {next, next ? std::optional(LoadHit(db, *next).label.ToString()) : std::nullopt, hit, from,
       finding});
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
  db.Execute("UPDATE hit_groups SET finding = ?, apart = 1, binds = 1 WHERE id = ?",
             {apart, group});
  db.Execute("UPDATE hits SET finding = ? WHERE hit_group = ? AND finding = ?",
             {apart, group, hit.finding});
  return apart;
}

Hit LoadHit(Database& db, int64_t id) { return SelectHits(db, "WHERE hits.id = ?", {id}).at(0); }

std::string LaneOfHit(Database& db, int64_t id) {
  return db.Text("SELECT lane FROM hits WHERE id = ?", {id}).value_or("");
}

std::vector<Hit> FindHits(Database& db, int64_t seed, const std::string& probe,
                          const std::string& target) {
  return SelectHits(db,
                    "WHERE seed = ?1 AND probe = ?2 AND ?3 IN ('', g.target) ORDER BY build DESC",
                    {seed, probe, target});
}

std::vector<Hit> SimplestHits(Database& db, const std::string& finding, int64_t build,
                              int64_t most) {
  std::vector<Hit> hits;
  db.Query(R"(
      WITH own AS (SELECT hits.id, seed, sites, probe, result, novelty FROM hits
                   LEFT JOIN hit_results r ON hit = hits.id AND r.build = ?2 WHERE finding = ?1)
      SELECT own.id FROM own JOIN seeds ON seeds.id = seed WHERE result IS NOT 'unconfirmed'
      ORDER BY result IS NOT 'fails', result IS 'passes', novelty IS NOT 'regression',
        seed IN (SELECT seed FROM own WHERE result = 'unconfirmed'), sites, size, hash, probe LIMIT ?3)",
           {finding, build, most}, [&](Row& row) { hits.push_back(LoadHit(db, row.Int())); });
  return hits;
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
