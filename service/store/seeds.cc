#include "service/store/seeds.h"

#include "generators/base/hash.h"

namespace fuzzd {
namespace {

std::vector<SeedRecord> SelectSeeds(Database& db, const std::string& where, Values values) {
  std::vector<SeedRecord> seeds;
  db.Query("SELECT id, hash, language, origin, path, bytes FROM seeds WHERE " + where, values,
           [&](Row& row) {
             seeds.push_back({row.Int(), row.Text(), row.Text(), static_cast<Origin>(row.Int()),
                              row.Text(), row.Text()});
           });
  return seeds;
}

std::string StandInPath(const Lane& lane) { return fmt::format("{} {}", lane.name, lane.version); }

}  // namespace

int64_t StoreSeed(Database& db, const std::string& language, Origin origin, const std::string& path,
                  const std::string& bytes) {
  const std::string hash = Sha256(bytes);
  const int rank = static_cast<int>(origin);
  if (const auto id =
          db.Int("SELECT id FROM seeds WHERE hash = ? AND language = ?", {hash, language})) {
    db.Execute(
        "UPDATE seeds SET origin = ?2, path = ?3 WHERE id = ?1 AND (?2, ?3) < (origin, path)",
        {*id, rank, path});
    return *id;
  }
  return db
      .Int(R"(INSERT INTO seeds (hash, language, origin, path, size, bytes)
                   VALUES (?, ?, ?, ?, ?, ?) RETURNING id)",
           {hash, language, rank, path, bytes.size(), bytes})
      .value_or(0);
}

SeedRecord LoadSeed(Database& db, int64_t id) { return SelectSeeds(db, "id = ?", {id}).at(0); }

std::vector<SeedRecord> FindSeeds(Database& db, const Label& label) {
  if (!label.hash.empty()) return SelectSeeds(db, "hash BETWEEN ?1 AND ?1 || 'g'", {label.hash});
  std::vector<SeedRecord> exact = SelectSeeds(db, "path = ?", {label.path});
  if (!exact.empty()) return exact;
  return SelectSeeds(db, "substr(path, -length(?1) - 1) = '/' || ?1", {label.path});
}

Label LabelIn(const SeedRecord& seed, Label probe) {
  probe.path = seed.path;
  probe.hash = seed.hash.substr(0, kLabelHashDigits);
  return probe;
}

std::optional<SeedOutcome> LoadSeedOutcome(Database& db, int64_t build, int64_t seed) {
  std::optional<SeedOutcome> outcome;
  db.Query(
      "SELECT fate, message, derived FROM seed_outcomes WHERE build = ? AND seed = ? AND "
      "is_current",
      {build, seed},
      [&](Row& row) { outcome = {static_cast<Fate>(row.Int()), row.Text(), row.MaybeInt()}; });
  return outcome;
}

void StoreSeedOutcome(Database& db, int64_t build, int64_t seed, const SeedOutcome& outcome) {
  db.Execute(R"(INSERT INTO seed_outcomes VALUES (?1, ?2, ?3, ?4, ?5, unixepoch() / 86400, 1)
                ON CONFLICT DO UPDATE SET fate = ?3, message = ?4, derived = ?5, is_current = 1
                WHERE fate != 0 OR NOT is_current)",
             {build, seed, static_cast<int>(outcome.fate), outcome.message, outcome.derived});
}

Strings ChangedOnlyByOthers(Database& db, const RunContext& context, const std::string& language) {
  const std::string changed =
      R"(FROM seed_outcomes JOIN seeds ON seeds.id = seed JOIN builds ON builds.id = build
      JOIN pins ON pins.id = pin WHERE target = ?1 AND language = ?2 AND fate = 0 AND derived NOTNULL )";
  const Values values = {context.target, language, context.build};
  if (db.Int("SELECT 1 " + changed + "AND build = ?3 LIMIT 1", values)) return {};
  return db.Texts("SELECT bytes " + changed + "AND build != ?3 ORDER BY size LIMIT 20", values);
}

void MarkSeen(Database& db, int64_t build, int64_t seed) {
  db.Execute(R"(UPDATE seed_outcomes SET seen_on = unixepoch() / 86400
                WHERE build = ? AND seed = ? AND seen_on != unixepoch() / 86400)",
             {build, seed});
}

int64_t StoreStandIn(Database& db, int64_t build, const Lane& lane, const std::string& language,
                     const std::string& text) {
  const int64_t seed = StoreSeed(db, language, Origin::kStandIn, StandInPath(lane), text);
  StoreSeedOutcome(db, build, seed, {});
  MarkSeen(db, build, seed);
  return seed;
}

Strings LoadStandIns(Database& db, const Lane& lane, const std::string& language) {
  return db.Texts(
      "SELECT bytes FROM seeds WHERE origin = ? AND path = ? AND language = ? ORDER BY id DESC",
      {static_cast<int>(Origin::kStandIn), StandInPath(lane), language});
}

}  // namespace fuzzd
