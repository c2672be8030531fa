#include "service/store/hit_results.h"

namespace fuzzd {
namespace {

// Takes the build, and the languages as a list.
constexpr std::string_view kFailingHits = R"(
    hit_results r CROSS JOIN hits ON hits.id = hit CROSS JOIN findings f ON f.id = hits.finding
    JOIN seeds ON seeds.id = seed
    WHERE r.build = ?1 AND result = 'fails' AND state != 'fixed'
      AND instr(char(31) || ?2, char(31) || seeds.language || char(31)))";

}  // namespace

void StoreHitResult(Database& db, int64_t hit, int64_t build, HitResult result) {
  db.Execute(R"(INSERT INTO hit_results (hit, build, result) VALUES (?1, ?2, ?3)
                ON CONFLICT DO UPDATE SET result = ?3)",
             {hit, build, NameOf(result)});
  if (result == HitResult::kFails)
    db.Execute("UPDATE hits SET build = ?2 WHERE id = ?1 AND build != ?2", {hit, build});
}

std::vector<HitToReplay> HitsToReplay(Database& db, const Finding& finding, int64_t build) {
  std::vector<HitToReplay> hits;
  db.Query(R"(SELECT hits.id, here.result, here.result IS 'fails' OR 1 = row_number() OVER (
                PARTITION BY context, kind ORDER BY hits.id IS NOT ?2, size, hash, probe) AS stands_for_others
              FROM hits JOIN seeds ON seeds.id = seed
              LEFT JOIN hit_results here ON here.hit = hits.id AND here.build = ?3
              LEFT JOIN hit_results last ON last.hit = hits.id AND last.build = hits.build
              WHERE (finding = ?1 OR hits.id = ?2) AND last.result IS NOT 'unconfirmed'
              ORDER BY hits.id IS NOT ?2, NOT stands_for_others, size, hash, probe)",
           {finding.id, finding.original, build},
           [&](Row& row) { hits.push_back({row.Int(), row.MaybeName<HitResult>(), row.Bool()}); });
  return hits;
}

void ForgetOtherReferences(Database& db, const RunContext& context) {
  db.Execute(
      "UPDATE hit_results SET reference = NULL, novelty = NULL WHERE build = ? AND reference != ?",
      {context.build, context.reference});
}

std::vector<int64_t> UncomparedHits(Database& db, const RunContext& context,
                                    const Strings& languages, size_t most) {
  std::vector<int64_t> ids;
  db.Query(fmt::format("SELECT hit FROM {} AND reference IS NULL LIMIT ?3", kFailingHits),
           {context.build, EncodeList(languages), most},
           [&](Row& row) { ids.push_back(row.Int()); });
  return ids;
}

void StoreComparison(Database& db, const RunContext& context, int64_t hit, Novelty novelty) {
  const int stored = db.Execute(
      "UPDATE hit_results SET reference = ?, novelty = ? WHERE hit = ? AND build = ? AND result = "
      "'fails'",
      {context.reference, NameOf(novelty), hit, context.build});
  if (stored == 0 || novelty != Novelty::kRegression) return;
  const auto unconfirmed = db.Text(
      "SELECT f.id FROM hits JOIN findings f ON f.id = finding WHERE hits.id = ? AND state = "
      "'unconfirmed'",
      {hit});
  if (unconfirmed) SetState(db, context, *unconfirmed, State::kOpen);
}

std::map<std::string, ComparedHits> LoadComparisons(Database& db, const RunContext& context,
                                                    const Strings& languages) {
  std::map<std::string, ComparedHits> findings;
  db.Query(fmt::format("SELECT coalesce(merged_into, f.id), hit, r.novelty FROM {} ORDER BY sites, "
                       "size, hash, probe",
                       kFailingHits),
           {context.build, EncodeList(languages)}, [&](Row& row) {
             ComparedHits& hits = findings[row.Text()];
             const int64_t hit = row.Int();
             const std::optional<Novelty> novelty = row.MaybeName<Novelty>();
             if (!novelty) ++hits.uncompared;
             if (novelty <= hits.novelty) return;
             hits.novelty = novelty;
             hits.simplest = hit;
           });
  return findings;
}

}  // namespace fuzzd
