#include "service/store/pins.h"

#include "generators/base/error.h"
#include "service/target/remote_corpus.h"

namespace fuzzd {
namespace {

constexpr size_t kShortestPinPrefix = 4;

// A stored target holds a copy of its preset, whose parser may be a script of another fuzzd.
TargetSpec ReadStoredSpec(const std::string& name, const std::string& toml) {
  Table table = Table::Parse(toml, "a stored target");
  if (const std::optional<Table> preset = FindPreset(table.String("preset"))) {
    const bool is_bundled = HasText(table.Child("validate").ToToml(), "{share}");
    table = (is_bundled ? table.Without("validate") : table).Over(*preset);
  }
  return TargetSpec::Read(name, table);
}

std::vector<PinRecord> SelectPins(Database& db, const std::string& rest, Values values) {
  std::vector<PinRecord> pins;
  db.Query("SELECT id, target, spec, manifest, added_at, used_at, held, pruned FROM pins " + rest,
           values, [&](Row& row) {
             const int64_t id = row.Int();
             const std::string target = row.Text();
             pins.push_back({id, ReadStoredSpec(target, row.Text()), Pin::FromToml(row.Text()),
                             row.Real(), row.Real(), row.Bool(), row.Bool()});
           });
  return pins;
}

std::optional<PinRecord> SelectPin(Database& db, const std::string& rest, Values values) {
  std::vector<PinRecord> pins = SelectPins(db, rest + " LIMIT 1", values);
  return pins.empty() ? std::nullopt : std::optional(std::move(pins[0]));
}

}  // namespace

RunContext RecordBuild(Database& db, const Target& target, PinUse use) {
  RunContext context{target.spec().name, target.spec().args};
  db.Transact([&] {
    const auto pin = db.Int(
        R"(INSERT INTO pins (target, hash, version, spec, manifest, added_at, used_at, held)
           VALUES (?1, ?2, ?3, ?4, ?5, ?6, iif(?8, ?6, 0), ?7)
           ON CONFLICT DO UPDATE SET spec = iif(?8, ?4, spec), manifest = ?5, used_at = iif(?8, ?6, used_at),
                                     held = held OR ?7, pruned = 0
           RETURNING id)",
        {context.target, target.pin().hash, target.pin().version,
         StorableToml(target.spec().source), target.pin().ToToml(), WallTime(),
         use == PinUse::kHeld, use == PinUse::kLatest});
    context.build = db.Int(R"(INSERT INTO builds (key, pin, args) VALUES (?1, ?2, ?3)
                              ON CONFLICT DO UPDATE SET args = ?3 RETURNING id)",
                           {target.build(), pin, EncodeList(context.args)})
                        .value_or(0);
  });
  return context;
}

void RecordRules(Database& db, const Target& target) {
  const std::string& name = target.spec().name;
  db.Transact([&] {
    for (const auto& lang : target.languages()) {
      const Profile& profile = lang->language().profile();
      const int changes = db.Execute(
          "INSERT INTO rules VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET hash = ?3 WHERE hash != "
          "?3",
          {name, profile.name, profile.hash});
      if (changes == 0) continue;
      db.Execute("UPDATE findings SET checked_build = NULL WHERE target = ? AND language = ?",
                 {name, profile.name});
      for (const std::string change :
           {"DELETE FROM hit_results WHERE result != 'fails'",
            "UPDATE hit_results SET reference = NULL, novelty = NULL WHERE reference NOTNULL"}) {
        db.Execute(
            change + R"( AND hit IN (SELECT hits.id FROM hits JOIN hit_groups g ON g.id = hit_group
                                           WHERE target = ? AND language = ?))",
            {name, profile.name});
      }
      db.Execute(R"(UPDATE seed_outcomes SET is_current = 0
                    WHERE build IN (SELECT builds.id FROM builds JOIN pins ON pins.id = pin WHERE target = ?)
                      AND seed IN (SELECT id FROM seeds WHERE language = ?))",
                 {name, profile.name});
    }
  });
}

std::optional<int64_t> LastSweptBuild(Database& db, const std::string& target) {
  return db.Int(
      R"(SELECT build FROM runs CROSS JOIN builds ON builds.id = build JOIN pins ON pins.id = pin
                   WHERE target = ? ORDER BY runs.id DESC LIMIT 1)",
      {target});
}

int64_t LatestBuildOf(Database& db, const PinRecord& record) {
  return db
      .Int("SELECT id FROM builds WHERE pin = ? ORDER BY id IS ? DESC, id DESC LIMIT 1",
           {record.id, LastSweptBuild(db, record.spec.name)})
      .value_or(0);
}

int64_t BuildOfReplay(Database& db, const Target& target) {
  const std::string& name = target.spec().name;
  const std::string& hash = target.pin().hash;
  db.Transact([&] {
    if (SelectPin(db, "WHERE target = ? AND hash = ?", {name, hash})) return;
    RecordBuild(db, target, PinUse::kOnce);
    MarkPruned(db, RequirePin(db, name, hash).id);
  });
  return LatestBuildOf(db, RequirePin(db, name, hash));
}

std::vector<PinRecord> ListPins(Database& db, const std::string& target) {
  return SelectPins(db, "WHERE ?1 IN ('', target) ORDER BY target, id", {target});
}

std::optional<PinRecord> LatestPin(Database& db, const std::string& target) {
  return SelectPin(db, "WHERE target = ? ORDER BY used_at DESC, id DESC", {target});
}

std::optional<PinRecord> EarlierPin(Database& db, const RunContext& context) {
  return SelectPin(db,
                   R"(WHERE target = ? AND NOT pruned AND id < (SELECT pin FROM builds WHERE id = ?)
                                ORDER BY used_at DESC, id DESC)",
                   {context.target, context.build});
}

std::optional<PinRecord> LatestReference(Database& db, const std::string& target) {
  return SelectPin(db, R"(WHERE id = (SELECT reference FROM runs JOIN pins ON pins.id = reference
                                            WHERE target = ? ORDER BY runs.id DESC))",
                   {target});
}

PinRecord RequirePin(Database& db, const std::string& target, const std::string& name) {
  auto pins =
      SelectPins(db,
                 R"(WHERE ?1 IN ('', target) AND (instr(' ' || version || ' ', ' ' || ?2 || ' ')
                                       OR (?3 AND substr(hash, 1, length(?2)) = ?2)))",
                 {target, name, name.size() >= kShortestPinPrefix});
  if (pins.size() > 1) Fail("'{}' names {} pins; give a hash, or --target", name, pins.size());
  if (pins.empty())
    Fail<NotFound>("there is no pin '{}'{}; `fuzzctl pins` lists them", name,
                   target.empty() ? "" : " of " + target);
  return std::move(pins[0]);
}

Strings ListTargets(Database& db) {
  return db.Texts("SELECT DISTINCT target FROM pins ORDER BY target");
}

void MarkPruned(Database& db, int64_t pin) {
  db.Execute("UPDATE pins SET pruned = 1, held = 0 WHERE id = ?", {pin});
}

Strings MarkOldPins(Database& db, const std::string& target, int keep, bool also_held) {
  return db.Texts(R"(UPDATE pins SET pruned = 1, held = 0 WHERE id IN (
                       SELECT id FROM pins WHERE target = ?1 AND NOT pruned AND (?3 OR NOT held)
                       ORDER BY max(used_at, added_at) DESC LIMIT -1 OFFSET ?2)
                     RETURNING hash)",
                  {target, keep, also_held});
}

Strings LivePinHashes(Database& db) { return db.Texts("SELECT hash FROM pins WHERE NOT pruned"); }

PinStore PinStoreOf(const Path& state) { return PinStore(state / "pins"); }

std::unique_ptr<Target> RestorePin(const Path& state, PinRecord record, const Strings& args) {
  PinStoreOf(state).Restore(record.pin);
  return std::make_unique<Target>(record.spec.WithArgs(args), std::move(record.pin));
}

}  // namespace fuzzd
