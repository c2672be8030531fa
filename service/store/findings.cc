#include "service/store/findings.h"

#include "generators/base/error.h"
#include "service/lanes/table.h"
#include "service/store/hits.h"

namespace fuzzd {
namespace {

constexpr size_t kShortestPrefix = 4;
constexpr size_t kMostRelated = 10;

std::vector<Finding> Select(Database& db, const std::string& rest, Values values) {
  return SelectFindings(db, rest, values);
}

void AddEvent(Database& db, const RunContext& context, const std::string& id, State state) {
  const double now = WallTime();
  db.Execute("INSERT INTO finding_events (finding, build, state, at) VALUES (?, ?, ?, ?)",
             {id, context.build, NameOf(state), now});
  if (state == State::kOpen || state == State::kReopened)
    db.Execute("UPDATE findings SET opened_at = ?, unseen = 1 WHERE id = ?", {now, id});
}

}  // namespace

std::vector<Finding> SelectFindings(Database& db, const std::string& rest,
                                    std::span<const Value> values) {
  std::vector<Finding> findings;
  db.QueryWith(
      R"(SELECT f.id, f.target, language, f.oracle, signature, detail, summary, context, args,
                     state, shrunk, label, original, minimal, twin, relation, validated, flaky_rate,
                     opened_run, checked_build, merged_into, ignored_because, note, tags,
                     hit_count, reason,  (SELECT min(at) FROM finding_events WHERE finding = f.id),
                     opened_at, novelty, fixed_in_part, outdated, title, pattern, family, oddness, signing,
                     split_from, suspects, located_on, unseen
              FROM findings f LEFT JOIN baseline ON baseline.finding = f.id )" +
          rest,
      values, [&](Row& row) {
        findings.push_back({row.Text(),
                            row.Text(),
                            row.Text(),
                            ParseName<Oracle>(row.Text()),
                            row.Text(),
                            row.Text(),
                            row.Text(),
                            row.Text(),
                            DecodeList(row.Text()),
                            ParseName<State>(row.Text()),
                            row.Bool(),
                            row.Text(),
                            row.MaybeInt(),
                            Case{row.Text(), row.Text(), ParseRelation(row.Text())},
                            row.Bool(),
                            row.MaybeReal(),
                            row.MaybeInt(),
                            row.MaybeInt(),
                            row.MaybeText(),
                            row.MaybeText(),
                            row.Text(),
                            DecodeList(row.Text()),
                            row.Int(),
                            row.MaybeText(),
                            row.MaybeReal(),
                            row.MaybeReal(),
                            row.MaybeName<Novelty>(),
                            row.Bool(),
                            row.Bool(),
                            row.Text(),
                            row.Text(),
                            row.Text(),
                            ParseName<Oddness>(row.Text()),
                            row.Text(),
                            row.MaybeText(),
                            row.Text(),
                            row.MaybeText(),
                            row.Bool()});
      });
  return findings;
}

std::optional<Finding> FindFinding(Database& db, const std::string& id) {
  if (id.size() < kShortestPrefix) return std::nullopt;
  std::vector<Finding> found =
      Select(db, R"(WHERE f.id IN (SELECT id FROM findings WHERE id BETWEEN ?1 AND ?1 || 'g'
                            UNION SELECT finding FROM aliases WHERE id BETWEEN ?1 AND ?1 || 'g'))",
             {id});
  if (found.size() > 1)
    Fail("'{}' starts the ids of {} findings; give more of it", id, found.size());
  return found.empty() ? std::nullopt : std::optional(std::move(found[0]));
}

Finding LoadFinding(Database& db, const std::string& id) {
  std::optional<Finding> finding = FindFinding(db, id);
  if (!finding) Fail<NotFound>("there is no finding '{}'; `fuzzctl findings` lists them", id);
  return std::move(*finding);
}

std::vector<Finding> MergedInto(Database& db, const std::string& id) {
  return Select(db, "WHERE merged_into = ? ORDER BY f.id", {id});
}

void ForEachUnshrunk(Database& db, const std::string& target,
                     const std::function<void(const Backlog&)>& visit) {
  db.Query(
      R"(SELECT id, language, oracle, args, outdated, signature LIKE '% | test | %' FROM findings f INDEXED BY findings_to_shrink
              CROSS JOIN severities ON name = oracle AND is_validated AND NOT is_closed
              WHERE target = ? AND (NOT shrunk OR outdated) AND state IN ('open', 'reopened')
              ORDER BY NOT outdated, 6, EXISTS (
                SELECT 1 FROM findings WHERE target = f.target AND oracle = f.oracle AND detail = f.detail
                  AND shrunk AND merged_into IS NULL AND state != 'unconfirmed'), rank, hit_count DESC, id)",
      {target}, [&](Row& row) {
        visit({row.Text(), row.Text(), ParseName<Oracle>(row.Text()), DecodeList(row.Text()),
               row.Bool(), row.Bool()});
      });
}

void ReplaceBaseline(Database& db, const std::map<std::string, std::string>& reasons) {
  db.Execute("DELETE FROM baseline");
  for (const auto& [id, reason] : reasons)
    db.Execute("INSERT INTO baseline VALUES (?, ?)", {id, reason});
  db.Execute(
      "UPDATE findings SET split_from = NULL WHERE split_from NOTNULL AND id IN (SELECT finding "
      "FROM baseline)");
  db.Execute(
      "INSERT OR IGNORE INTO baseline SELECT id, reason FROM findings JOIN baseline ON finding = "
      "split_from");
}

Case ReproductionOf(Database& db, const Finding& finding) {
  return finding.shrunk || !finding.original ? finding.minimal
                                             : LoadHit(db, *finding.original).ToCase();
}

std::vector<Event> HistoryOf(Database& db, const std::string& id) {
  std::vector<Event> events;
  db.Query(R"(SELECT hash, version, state, at FROM finding_events
              JOIN builds ON builds.id = build JOIN pins ON pins.id = pin
              WHERE finding = ? ORDER BY at)",
           {id},
           [&](Row& row) { events.push_back({row.Text(), row.Text(), row.Text(), row.Real()}); });
  return events;
}

Strings RelatedTo(Database& db, const Finding& finding) {
  Strings related;
  const auto add = [&](std::string_view from, std::string_view which, Values values) {
    for (std::string& id :
         db.Texts(fmt::format(R"(SELECT id FROM {} WHERE target = ?1 AND id != ?2 AND shrunk
                                AND merged_into IS NULL AND state != 'unconfirmed' AND {})",
                              from, which),
                  values)) {
      if (related.size() < kMostRelated && !Contains(related, id)) related.push_back(std::move(id));
    }
  };
  add("findings INDEXED BY findings_by_suspect",
      R"((first_suspect, located_on) = (SELECT first_suspect, located_on FROM findings WHERE id = ?2)
         AND first_suspect NOTNULL ORDER BY id LIMIT ?3)",
      {finding.target, finding.id, kMostRelated});
  if (finding.context.empty()) return related;
  // The same gap, then the same symptom under the same node.
  add("severities CROSS JOIN findings ON oracle = name AND is_validated AND NOT is_closed",
      "context = ?3 ORDER BY rank, id LIMIT ?4",
      {finding.target, finding.id, finding.context, kMostRelated});
  const std::string parent = finding.context.substr(0, finding.context.find(": ") + 1);
  add("findings",
      R"(oracle = ?5 AND detail = ?6 AND context BETWEEN ?4 AND ?4 || '!' AND context != ?3
         ORDER BY context, id LIMIT ?7)",
      {finding.target, finding.id, finding.context, parent, NameOf(finding.oracle), finding.detail,
       kMostRelated - related.size()});
  return related;
}

void OpenFinding(Database& db, const RunContext& context, const Finding& finding) {
  const std::string& id = finding.id;
  const Case& minimal = finding.minimal;
  db.Execute("DELETE FROM aliases WHERE id = ?", {id});
  const int added = db.Execute(
      R"(INSERT OR IGNORE INTO findings (id, target, language, oracle, signature, detail,
           summary, context, args, state, shrunk, label, original, opened_run, checked_build)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 'open', ?, ?, ?, ?, nullif(?, 0)))",
      {id, finding.target, finding.language, NameOf(finding.oracle), finding.signature,
       finding.detail, finding.summary, finding.context, EncodeList(finding.args), finding.shrunk,
       finding.label, finding.original, context.run, context.build});
  if (finding.shrunk) {
    db.Execute(
        R"(UPDATE findings SET minimal = ?2, twin = ?3, relation = ?4, summary = ?5, context = ?6,
             label = ?7, original = ?8, validated = ?9, flaky_rate = ?10, language = ?11,
             title = ?12, outdated = 0, pattern = ?13, family = ?14, oddness = ?15, signing = ?16,
             args = ?17, located_on = NULL, first_suspect = NULL, suspects = '[]'
           WHERE id = ?1 AND (minimal IS NULL OR original IS NULL OR outdated OR state = 'fixed'
             OR signing != ?16 OR (length(?2), ?2, ?7) < (length(minimal), minimal, label)))",
        {id, minimal.input, minimal.has_twin() ? std::optional(minimal.twin) : std::nullopt,
         minimal.relation->name, finding.summary, finding.context, finding.label, finding.original,
         finding.validated, finding.flaky_rate, finding.language, finding.title, finding.pattern,
         finding.family, NameOf(finding.oddness), finding.signing, EncodeList(finding.args)});
  }
  if (context.build == 0) return;
  if (added == 0) {
    SetState(db, context, id, State::kOpen);
  } else if (finding.shrunk) {
    AddEvent(db, context, id, State::kOpen);
  }
}

void SetState(Database& db, const RunContext& context, const std::string& id, State state) {
  const State was =
      ParseName<State>(db.Text("SELECT state FROM findings WHERE id = ?", {id}).value_or("open"));
  const bool was_present = was == State::kOpen || was == State::kReopened;
  if (state == State::kOpen && was != State::kUnconfirmed) {
    state = was_present ? was : State::kReopened;
  }
  const bool comes_back = !was_present && (state == State::kOpen || state == State::kReopened);
  db.Execute(
      R"(UPDATE findings SET state = ?2, checked_build = ?3, opened_run = iif(?4, ?5, opened_run),
           novelty = iif(?4 OR ?2 = 'fixed', NULL, novelty) WHERE id = ?1)",
      {id, NameOf(state), context.build, comes_back, context.run});
  if (state != was) AddEvent(db, context, id, state);
  if (state == State::kFixed) {
    // No entry could go stale for it, so it must not come back as known.
    db.Execute(
        "DELETE FROM baseline WHERE finding = (SELECT id FROM findings WHERE id = ? AND split_from "
        "NOTNULL)",
        {id});
    db.Execute(R"(UPDATE findings SET split_from = NULL, ignored_because = nullif(ignored_because,
                    (SELECT ignored_because FROM findings holder WHERE holder.id = findings.split_from))
                  WHERE id = ? AND split_from NOTNULL)",
               {id});
  }
  const auto parent = db.Text("SELECT merged_into FROM findings WHERE id = ?", {id});
  if (parent && comes_back) SetState(db, context, *parent, State::kOpen);
}

void SetFixedInPart(Database& db, const std::string& id, bool in_part,
                    std::optional<int64_t> failing_hit) {
  db.Execute(R"(UPDATE findings SET fixed_in_part = ?2, outdated = ?3 NOTNULL AND shrunk,
                  original = coalesce(?3, original) WHERE id = ?1)",
             {id, in_part, failing_hit});
}

void ReplaceOutdated(Database& db, const RunContext& context, const std::string& id,
                     Finding shrunk) {
  if (LoadFinding(db, id).signing != shrunk.signing) RetireGroups(db, id);
  // A fresh state will know the bug by its new signature.
  if (!FindFinding(db, shrunk.id)) {
    Finding member = shrunk;
    member.original.reset();  // The hits stay where they are.
    OpenFinding(db, context, member);
    Merge(db, LoadFinding(db, id), member);
  }
  shrunk.id = id;
  OpenFinding(db, context, shrunk);
  db.Execute("UPDATE findings SET oracle = ? WHERE id = ?", {NameOf(shrunk.oracle), id});
}

void AskForRecheck(Database& db, const std::string& id) {
  db.Execute(R"(UPDATE findings SET checked_build = NULL, outdated = 0, fixed_in_part = 0
                WHERE id IN (?1, (SELECT merged_into FROM findings WHERE id = ?1)))",
             {id});
}

void SetNovelty(Database& db, const std::string& id, Novelty novelty) {
  db.Execute("UPDATE findings SET novelty = ? WHERE id = ?", {NameOf(novelty), id});
}

void NoteOutlivesPin(Database& db, const RunContext& context, const std::string& id) {
  db.Execute(R"(UPDATE findings SET novelty = 'old' WHERE id = ?1 AND novelty IS NULL
                  AND (SELECT pin FROM runs JOIN builds ON builds.id = build WHERE runs.id = opened_run)
                    < (SELECT pin FROM builds WHERE id = ?2))",
             {id, context.build});
}

std::vector<Finding> OpenedOnPin(Database& db, const RunContext& context) {
  return Select(db, R"(WHERE f.target = ? AND shrunk AND NOT closed AND merged_into IS NULL
                         AND opened_run IN (SELECT runs.id FROM runs JOIN builds ON builds.id = build
                                            WHERE pin = (SELECT pin FROM builds WHERE id = ?))
                       ORDER BY f.id)",
                {context.target, context.build});
}

void FoldInto(Database& db, const std::string& id, const std::string& old_id) {
  if (id == old_id) return;
  db.Transact([&] {
    for (
        const char* sql :
        {R"(UPDATE findings SET ignored_because = coalesce(findings.ignored_because, old.ignored_because),
               merged_into = coalesce(nullif(findings.merged_into, ?2), nullif(old.merged_into, coalesce(findings.merged_into, ?1))),
               split_from = coalesce(findings.split_from, old.split_from),
               note = trim(findings.note || char(10) || old.note, char(10))
             FROM (SELECT * FROM findings WHERE id = ?2) AS old WHERE findings.id = ?1)",
         R"(UPDATE findings SET merged_into = nullif(coalesce((SELECT merged_into FROM findings WHERE id = ?1), ?1), id)
             WHERE merged_into IN (?1, ?2))",
         "UPDATE findings SET split_from = nullif(?1, id) WHERE split_from = ?2",
         "UPDATE hits SET finding = ?1 WHERE finding = ?2",
         "UPDATE hit_groups SET finding = ?1 WHERE finding = ?2",
         "UPDATE OR IGNORE baseline SET finding = ?1 WHERE finding = ?2",
         "UPDATE aliases SET finding = ?1 WHERE finding = ?2",
         "INSERT OR REPLACE INTO aliases (id, finding) VALUES (?2, ?1)",
         "DELETE FROM finding_events WHERE finding = ?2 AND ?1 != ?2",
         "DELETE FROM findings WHERE id = ?2 AND ?1 != ?2"}) {
      db.Execute(sql, {id, old_id});
    }
  });
}

void ReplaceSigned(Database& db, const std::string& old_id, const Finding& signed_again) {
  const std::string& id = signed_again.id;
  db.Transact([&] {
    const bool is_new =
        !db.Int("SELECT 1 FROM findings WHERE id = ? AND state IN ('open', 'reopened')", {id});
    OpenFinding(db, {}, signed_again);
    if (id == old_id) return;
    if (is_new) {
      db.Execute(
          R"(UPDATE findings SET (state, opened_run, checked_build, opened_at, novelty, fixed_in_part, tags, unseen) =
                      (SELECT state, opened_run, checked_build, opened_at, novelty, fixed_in_part, tags, unseen
                       FROM findings WHERE id = ?2) WHERE id = ?1)",
          {id, old_id});
    }
    db.Execute("UPDATE finding_events SET finding = ? WHERE finding = ?", {id, old_id});
    RetireGroups(db, old_id);
    FoldInto(db, id, old_id);
  });
}

void PassOnAcceptance(Database& db, const std::string& from, const std::string& to) {
  const Finding holder = LoadFinding(db, from);
  const Finding root = holder.merged_into ? LoadFinding(db, *holder.merged_into) : holder;
  if ((!root.known_because && !root.ignored_because) || to == root.id || to == from) return;
  const int changed = db.Execute(
      R"(UPDATE findings SET split_from = ?2, ignored_because = coalesce(ignored_because, ?3)
                WHERE id = ?1 AND split_from IS NULL AND merged_into IS NULL AND id NOT IN (SELECT finding FROM baseline))",
      {to, root.split_from.value_or(root.id), root.ignored_because});
  if (changed > 0 && root.known_because)
    db.Execute("INSERT INTO baseline VALUES (?, ?)", {to, root.known_because});
}

void AddAlias(Database& db, const std::string& old_id, const std::string& id) {
  db.Execute(
      "INSERT OR IGNORE INTO aliases SELECT ?1, ?2 WHERE ?1 NOT IN (SELECT id FROM findings)",
      {old_id, id});
}

std::optional<std::string> ApartKey(Database& db, const std::string& id) {
  return db.Text("SELECT key FROM hit_groups WHERE finding = ? AND apart", {id});
}

void Merge(Database& db, const Finding& into, const Finding& other) {
  const std::string root = into.merged_into.value_or(into.id);
  if (other.id == root) Fail("{} cannot be merged into itself", root);
  if (other.target != into.target)
    Fail("{} and {} are findings of different targets", into.id, other.id);
  db.Execute("UPDATE findings SET merged_into = ?1 WHERE id = ?2 OR merged_into = ?2",
             {root, other.id});
  if (other.IsPresent()) {
    db.Execute("UPDATE findings SET state = 'reopened' WHERE id = ? AND state = 'fixed'", {root});
  }
}

Strings Unmerge(Database& db, const std::string& id) {
  return db.Texts(R"(UPDATE findings SET merged_into = NULL, was_split = 1
                     WHERE merged_into = ?1 OR (id = ?1 AND merged_into IS NOT NULL) RETURNING id)",
                  {id});
}

void SetIgnored(Database& db, const std::string& id, const std::optional<std::string>& reason) {
  db.Execute("UPDATE findings SET ignored_because = ? WHERE id = ?", {reason, id});
}

void SetNote(Database& db, const std::string& id, const std::string& note) {
  db.Execute("UPDATE findings SET note = ? WHERE id = ?", {note, id});
}

void SetSeen(Database& db, const std::string& id, bool seen) {
  db.Execute("UPDATE findings SET unseen = ? WHERE id = ?", {!seen, id});
}

void SetSeenUntil(Database& db, const std::string& target, double until) {
  db.Execute(R"(UPDATE findings SET unseen = 0
                WHERE unseen AND merged_into IS NULL AND target = ? AND shrunk AND opened_at <= ?)",
             {target, until});
}

void SetTags(Database& db, const std::string& id, const Strings& tags) {
  db.Execute("UPDATE findings SET tags = ?1 WHERE id = ?2 AND tags != ?1", {EncodeList(tags), id});
}

}  // namespace fuzzd
