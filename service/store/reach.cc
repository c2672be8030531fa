#include "service/store/reach.h"

#include <algorithm>

#include "service/store/findings.h"
#include "service/store/seeds.h"
#include "service/system/json.h"

namespace fuzzd {
namespace {

constexpr size_t kMostUnentered = 10;
constexpr int kSecondsPerMoment = 5;
constexpr int kMostMoments = 200;
constexpr int kMostKept = 3000;

const std::string kPinOfBuild = "(SELECT pin FROM builds WHERE id = ?1)";

void KeepLargest(std::vector<UnenteredFunction>& functions) {
  std::ranges::stable_sort(functions, std::greater(), &UnenteredFunction::blocks);
  functions.resize(std::min(functions.size(), kMostUnentered));
}

std::string UnenteredJson(const CodeFile& file, std::string_view ran) {
  std::vector<UnenteredFunction> functions;
  for (const CodeFile::Function& one : file.functions()) {
    if (HasText(ran.substr(one.first, one.count), "1")) continue;
    const CodeFile::Block& entry = file.blocks()[one.first];
    functions.push_back(
        {{file.sources()[one.source].name, entry.line, entry.column, one.name}, one.count});
  }
  KeepLargest(functions);
  Json list = Json::array();
  for (const auto& [place, blocks] : functions)
    list.push_back({place.file, place.line, place.column, place.function, blocks});
  return list.dump();
}

// Each pin keeps its first and last moment.
std::vector<ReachMoment> LoadReachHistory(Database& db, const std::string& target) {
  std::vector<ReachMoment> history;
  db.Query(R"(SELECT at, hash, reached, blocks FROM (
                SELECT *, row_number() OVER (ORDER BY at) AS place, count(*) OVER () AS total,
                       at IN (min(at) OVER (PARTITION BY pin), max(at) OVER (PARTITION BY pin)) AS is_end
                FROM reach_history JOIN pins ON pins.id = pin WHERE target = ?1)
              WHERE is_end OR place % (1 + total / ?2) = 0 ORDER BY at)",
           {target, kMostMoments},
           [&](Row& row) { history.push_back({row.Int(), row.Text(), row.Int(), row.Int()}); });
  return history;
}

}  // namespace

BlockSet LoadReach(Database& db, int64_t build) {
  BlockSet reach;
  db.Query("SELECT name, ran FROM reach WHERE pin = " + kPinOfBuild, {build}, [&](Row& row) {
    std::vector<uint32_t>& blocks = reach.files[row.Text()];
    const std::string ran = row.Text();
    for (uint32_t block = 0; block < ran.size(); ++block) {
      if (ran[block] == '1') blocks.push_back(block);
    }
  });
  return reach;
}

std::optional<CodeFile> LoadCodeFile(Database& db, int64_t build, const std::string& name) {
  std::optional<std::string> json = db.Text(
      "SELECT description FROM reach JOIN code_files ON hash = file WHERE name = ?2 AND pin = " +
          kPinOfBuild,
      {build, name});
  return json ? std::optional(CodeFile(std::move(*json))) : std::nullopt;
}

void StoreReach(Database& db, int64_t build, const std::string& name, const CodeFile& file,
                const std::vector<uint32_t>& ran) {
  std::string flags(file.blocks().size(), '0');
  for (const uint32_t block : ran) flags.at(block) = '1';
  const std::string unentered = UnenteredJson(file, flags);
  const std::string hash = Sha256(file.json());
  db.Execute("INSERT OR IGNORE INTO code_files VALUES (?, ?)", {hash, file.json()});
  db.Execute("REPLACE INTO reach VALUES (" + kPinOfBuild + ", ?2, ?3, ?4, ?5, ?6)",
             {build, name, hash, flags, ran.size(), unentered});
}

void ForgetReach(Database& db, int64_t build, const std::string& name) {
  db.Execute("DELETE FROM reach WHERE name = ?2 AND pin = " + kPinOfBuild, {build, name});
}

void RecordReach(Database& db, int64_t build) {
  db.Execute(
      R"(REPLACE INTO reach_history SELECT pin, unixepoch() / ?2 * ?2, sum(reached), sum(length(ran))
                FROM reach WHERE pin = )" +
          kPinOfBuild + " GROUP BY pin",
      {build, kSecondsPerMoment});
}

std::optional<ReachStatus> LoadReachStatus(Database& db, const std::string& target, int64_t build) {
  ReachStatus status;
  db.Query("SELECT name, reached, length(ran), unentered FROM reach WHERE ran != '' AND pin = " +
               kPinOfBuild + " ORDER BY name",
           {build}, [&](Row& row) {
             const ReachShare& file =
                 status.files.emplace_back(ReachShare{row.Text(), row.Int(), row.Int()});
             status.total.reached += file.reached;
             status.total.blocks += file.blocks;
             for (const Json& one : Json::parse(row.Text()))
               status.unentered.push_back({{one[0], one[1], one[2], one[3]}, one[4]});
           });
  if (status.files.empty()) return std::nullopt;
  KeepLargest(status.unentered);
  status.kept = db.Int("SELECT count(*) FROM kept WHERE target = ?", {target}).value_or(0);
  status.history = LoadReachHistory(db, target);
  return status;
}

std::optional<SeedRecord> StoreKept(Database& db, const std::string& target,
                                    const Language& language, const std::string& text) {
  const std::string path =
      "kept/" + Sha256(text).substr(0, kLabelHashDigits) + language.profile().extensions[0];
  const int64_t seed = StoreSeed(db, language.name(), Origin::kWritten, path, text);
  if (db.Execute("INSERT OR IGNORE INTO kept (target, seed) VALUES (?, ?)", {target, seed}) == 0)
    return std::nullopt;
  db.Execute(
      "DELETE FROM kept WHERE id IN (SELECT id FROM kept WHERE target = ? ORDER BY id DESC LIMIT "
      "-1 OFFSET ?)",
      {target, kMostKept});
  return LoadSeed(db, seed);
}

std::vector<SeedRecord> LoadKept(Database& db, const std::string& target) {
  std::vector<SeedRecord> kept;
  db.Query("SELECT seed FROM kept WHERE target = ? ORDER BY id DESC", {target},
           [&](Row& row) { kept.push_back(LoadSeed(db, row.Int())); });
  return kept;
}

Strings ListUnlocated(Database& db, const RunContext& context, const std::string& pin) {
  return db.Texts(
      R"(SELECT id FROM findings JOIN severities ON name = oracle AND is_validated AND NOT is_closed
                     WHERE target = ? AND checked_build = ? AND located_on IS NOT ? AND shrunk AND NOT outdated
                       AND state IN ('open', 'reopened')
                     ORDER BY located_on NOTNULL OR opened_run IS NOT ? OR id IN (SELECT finding FROM baseline),
                       rank, id)",
      {context.target, context.build, pin, context.run});
}

void StoreSuspects(Database& db, const std::string& id, const std::string& pin,
                   std::span<const CodePlace> suspects, const std::optional<BlockId>& first) {
  const auto key =
      first ? std::optional(fmt::format("{} {}", first->file, first->index)) : std::nullopt;
  db.Execute("UPDATE findings SET suspects = ?, located_on = ?, first_suspect = ? WHERE id = ?",
             {PlacesToJson(suspects), pin, key, id});
}

std::vector<Finding> WithSameFirstSuspect(Database& db, const std::string& id) {
  return SelectFindings(db, R"(WHERE (first_suspect, located_on, f.target) =
                                 (SELECT first_suspect, located_on, target FROM findings WHERE id = ?1 AND NOT was_split)
                               AND f.id != ?1 AND NOT was_split AND merged_into IS NULL AND state IN ('open', 'reopened')
                               ORDER BY opened_at, f.id)",
                        std::array{Value(id)});
}

}  // namespace fuzzd
