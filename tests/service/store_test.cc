#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <set>
#include <vector>

#include "generators/base/error.h"
#include "service/store/cursors.h"
#include "service/store/database.h"
#include "service/store/retention.h"
#include "tests/property.h"

namespace fuzzd {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr CursorKey kCursor = {1, 1};

// An empty state in memory, where a cursor needs no pin, lane or seed.
Database StateWithCursor(const Scratch& scratch, uint64_t total) {
  Database db = Database::OfState(scratch.path(), false);
  db.Execute("PRAGMA foreign_keys = OFF");
  CreateCursor(db, kCursor, {.total = total});
  return db;
}

TEST(Cursors, AreTheUnbrokenPrefixOfChunksStoredInAnyOrderAndCountEachOnce) {
  const Scratch scratch;
  ExpectProperty([&] {
    std::vector<uint64_t> bounds = {0};
    for (int left = *rc::gen::inRange(1, 10); left > 0; --left) {
      bounds.push_back(bounds.back() + *rc::gen::inRange(1, 50));
    }
    Database db = StateWithCursor(scratch, bounds.back());
    std::set<size_t> stored;
    int64_t probes = 0;
    for (const size_t index : *rc::gen::container<std::vector<size_t>>(
             rc::gen::resize(100, rc::gen::inRange<size_t>(0, bounds.size() - 1)))) {
      ChunkResult result;
      result.probes = static_cast<int64_t>(bounds[index + 1] - bounds[index]);
      const bool is_new = stored.insert(index).second;
      if (is_new) probes += result.probes;
      const bool counted =
          StoreChunk(db, {.run = 1}, {kCursor, bounds[index], bounds[index + 1]}, result);
      RC_ASSERT(counted == is_new);

      size_t prefix = 0;
      while (stored.contains(prefix)) ++prefix;
      const CursorRecord cursor = LoadCursor(db, kCursor).value_or(CursorRecord());
      RC_ASSERT(cursor.position == bounds[prefix]);
      RC_ASSERT(cursor.probes == probes);
      RC_ASSERT(cursor.done_ahead.size() == stored.size() - prefix);
    }
  });
}

TEST(Cursors, RefuseAChunkThatOverlapsAStoredOne) {
  const Scratch scratch;
  Database db = StateWithCursor(scratch, 100);
  const auto store = [&](uint64_t begin, uint64_t end) {
    return StoreChunk(db, {.run = 1}, {kCursor, begin, end}, {.probes = 1});
  };
  EXPECT_TRUE(store(10, 20));
  for (const auto& [begin, end] : {std::pair(5, 11), {12, 15}, {19, 30}, {0, 100}})
    EXPECT_FALSE(store(begin, end)) << begin;
  EXPECT_TRUE(store(0, 10));
  EXPECT_TRUE(store(20, 30));
  EXPECT_EQ(LoadCursor(db, kCursor).value_or(CursorRecord()).probes, 3);
}

TEST(Retention, FoldsTheChunksBehindAnEndlessCursorAndStillRefusesThemAgain) {
  const Scratch scratch;
  Database db = StateWithCursor(scratch, kEndless);
  const auto store = [&](uint64_t begin, uint64_t end) {
    db.Execute("PRAGMA foreign_keys = OFF");
    return StoreChunk(db, {.run = 1}, {kCursor, begin, end}, {.probes = 1});
  };
  const auto chunks = [&] {
    return db.Texts("SELECT first || '-' || last || ':' || probes FROM chunks ORDER BY first");
  };
  for (const uint64_t begin : {0, 10, 20, 40, 50}) store(begin, begin + 10);
  ApplyRetention(db, 30);
  EXPECT_THAT(chunks(), ElementsAre("0-30:3", "40-50:1", "50-60:1"));
  EXPECT_FALSE(store(10, 20));
  EXPECT_TRUE(store(30, 40));
  ApplyRetention(db, 30);
  EXPECT_THAT(chunks(), ElementsAre("0-60:6"));
  EXPECT_EQ(LoadCursor(db, kCursor).value_or(CursorRecord()).position, 60);
}

class Migrations : public ::testing::Test {
 protected:
  Database Open(size_t version) const {
    static constexpr std::array kSteps = {
        "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('kept')",
        "ALTER TABLE notes ADD COLUMN author TEXT DEFAULT 'nobody'", "DELETE FROM notes; NOT SQL"};
    return {scratch_.path() / "notes.sqlite", std::span(kSteps).first(version)};
  }

 private:
  Scratch scratch_;
};

TEST_F(Migrations, ApplyOnlyTheMissingSteps) {
  Open(1);
  EXPECT_THAT(Open(2).Texts("SELECT text || ' by ' || author FROM notes"),
              ElementsAre("kept by nobody"));
}

TEST_F(Migrations, RefuseANewerFormat) {
  Open(2);
  EXPECT_THAT([&] { Open(1); }, ThrowsMessage<Error>(HasSubstr("newer fuzzd (format 2")));
  EXPECT_EQ(Open(2).Int("PRAGMA user_version"), 2);
}

TEST_F(Migrations, ChangeNothingIfAStepFails) {
  Open(1);
  EXPECT_THROW(Open(3), Error);
  EXPECT_THAT(Open(1).Texts("SELECT text FROM notes"), ElementsAre("kept"));
}

}  // namespace
}  // namespace fuzzd
