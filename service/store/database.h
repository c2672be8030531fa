// One connection to a state's SQLite file, migrated to this release's schema. Not thread-safe.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "generators/base/text.h"
#include "service/system/files.h"

namespace SQLite {  // NOLINT(readability-identifier-naming): SQLiteCpp's own.
class Database;
class Statement;
}  // namespace SQLite
#include <vector>
#include "generators/base/names.h"

namespace fuzzd {

// A query's parameter.
class Value {
 public:
  // NOLINTBEGIN(google-explicit-constructor): parameters are written as a plain list.
  Value(std::nullptr_t) {}
  Value(std::integral auto number) : held_(static_cast<int64_t>(number)) {}
  Value(double number) : held_(number) {}
  Value(std::string_view text) : held_(text) {}
  Value(const std::string& text) : held_(std::string_view(text)) {}
  Value(const char* text) : held_(std::string_view(text)) {}
  template <typename T>
  Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value(nullptr)) {}
  // NOLINTEND(google-explicit-constructor)

  void Bind(SQLite::Statement& statement, int index) const;

 private:
  std::variant<std::monostate, int64_t, double, std::string_view> held_;
};

using Values = std::initializer_list<Value>;

// Gives a row's columns one after another.
class Row {
 public:
  explicit Row(SQLite::Statement& statement) : statement_(statement) {}

  int64_t Int();
  bool Bool() { return Int() != 0; }
  double Real();
  std::string Text();
  std::optional<int64_t> MaybeInt();
  std::optional<double> MaybeReal();
  std::optional<std::string> MaybeText();
  template <typename Enum>
  std::optional<Enum> MaybeName() {
    const std::optional<std::string> name = MaybeText();
    return name ? std::optional(ParseName<Enum>(*name)) : std::nullopt;
  }

 private:
  bool SkipNull();

  SQLite::Statement& statement_;
  int column_ = 0;
};

class Database {
 public:
  // Creates the file if there is none. `migrations[n]` leads from version n to n + 1.
  Database(const Path& file, std::span<const char* const> migrations);
  Database(Database&&) noexcept;
  ~Database();

  // The database of a state folder. Without `create`, a missing one reads as empty.
  static Database OfState(const Path& state, bool create);
  static bool ExistsIn(const Path& state);
  static Path FileIn(const Path& state);

  void QueryWith(const std::string& sql, std::span<const Value> values,
                 const std::function<void(Row&)>& visit);
  void Query(const std::string& sql, Values values, const std::function<void(Row&)>& visit) {
    QueryWith(sql, values, visit);
  }
  // Returns the number of rows changed.
  int Execute(const std::string& sql, Values values = {});
  // The first column of the first row, if there is one and it is not null.
  std::optional<int64_t> Int(const std::string& sql, Values values = {});
  std::optional<std::string> Text(const std::string& sql, Values values = {});
  Strings Texts(const std::string& sql, Values values = {});

  // All of `work` is stored, or none of it. Calls may nest.
  void Transact(const std::function<void()>& work) { Within("BEGIN IMMEDIATE", work); }

  // All that `work` reads is of one moment.
  void Read(const std::function<void()>& work) { Within("BEGIN", work); }
  // Writes a consistent copy to a new file.
  void CopyTo(const Path& file);
  // Throws if the file is damaged.
  void CheckIntegrity();

 private:
  void Within(const char* begin, const std::function<void()>& work);
  void Migrate(std::span<const char* const> migrations);
  [[noreturn]] void Explain(int code, const char* message) const;

  Path file_;
  std::unique_ptr<SQLite::Database> connection_;
  std::multimap<std::string, std::unique_ptr<SQLite::Statement>> idle_statements_;
  bool in_transaction_ = false;
};

// One connection for all the threads of a run.
class SharedDatabase {
 public:
  explicit SharedDatabase(Database db) : db_(std::move(db)) {}

  template <typename Work>
  auto With(Work work) {
    const std::lock_guard lock(mutex_);
    return work(db_);
  }
  void Transact(const std::function<void(Database&)>& work) {
    With([&](Database& db) { db.Transact([&] { work(db); }); });
  }
  // For the times when only one thread runs.
  Database& alone() { return db_; }

 private:
  std::mutex mutex_;
  Database db_;
};

inline constexpr double kSecondsPerDay = 86'400;
// Seconds since 1970.
double WallTime();
std::string EncodeList(const Strings& items);
Strings DecodeList(std::string_view text);

// Over HTTP.
inline constexpr int64_t kLargestPage = 1000;

// A part of a list.
struct Paging {
  int64_t limit = -1;  // Negative for all.
  int64_t offset = 0;
};

template <typename Item>
struct Page {
  int64_t total = 0;
  std::vector<Item> items;

  // Counts the list's next item, and keeps it if it is on this page.
  void Offer(Item item, Paging paging) {
    if (total++ >= paging.offset && std::ssize(items) != paging.limit)
      items.push_back(std::move(item));
  }
};

}  // namespace fuzzd
