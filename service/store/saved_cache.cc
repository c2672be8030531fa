#include "service/store/saved_cache.h"

#include <array>
#include <memory>
#include <system_error>

#include "generators/base/error.h"
#include "service/store/database.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

constexpr size_t kSavedBytes = size_t{8} << 20;
constexpr const char* kFileName = "cache.sqlite";
constexpr std::array kMigrations = {
    "CREATE TABLE outcomes (high, low, kind, output, message, ending, orderly)"};

void Discard(const Path& state, const Error& why) {
  Log("warning: going on without the saved cache: {}", why.what());
  std::error_code ignored;
  std::filesystem::remove(state / kFileName, ignored);
}

}  // namespace

void LoadCache(const Path& state, OutcomeCache& cache) {
  if (!IsFile(state / kFileName)) return;
  try {
    Database(state / kFileName, kMigrations)
        .Query("SELECT * FROM outcomes ORDER BY rowid DESC", {}, [&](Row& row) {
          const OutcomeCache::Key key{row.Int(), row.Int()};
          cache.Add(key, std::make_shared<Outcome>(Outcome{static_cast<Outcome::Kind>(row.Int()),
                                                           row.Text(), row.Text(), row.Text(),
                                                           row.Bool()}));
        });
  } catch (const Error& error) {
    Discard(state, error);
  }
}

void SaveCache(const Path& state, const OutcomeCache& cache) {
  try {
    Database db(state / kFileName, kMigrations);
    db.Transact([&] {
      db.Execute("DELETE FROM outcomes");
      for (const auto& [key, outcome] : cache.Recent(kSavedBytes)) {
        db.Execute("INSERT INTO outcomes VALUES (?, ?, ?, ?, ?, ?, ?)",
                   {key.first, key.second, static_cast<int>(outcome->kind), outcome->output,
                    outcome->message, outcome->ending, outcome->orderly});
      }
    });
  } catch (const Error& error) {
    Discard(state, error);
  }
}

}  // namespace fuzzd
