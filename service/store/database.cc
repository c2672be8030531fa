#include "service/store/database.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <absl/cleanup/cleanup.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <chrono>

#include "generators/base/error.h"
#include "service/store/letter_case.h"
#include "service/system/fetch.h"
#include "service/system/state_folder.h"
#include "service/target/remote_corpus.h"

namespace fuzzd {
namespace {

constexpr std::array kStateMigrations = {
#include "generated/migrations.inc"
};

constexpr int kBusyMilliseconds = 30'000;
constexpr char kListTerminator = '\x1F';
constexpr uint64_t kNearlyFullBytes = 1 << 20;

// SQLite's own messages for these are "disk I/O error" and "unable to open database file".
std::string AdviceFor(int code, const Path& file) {
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
    return "; it was left as it is. Restore it from a copy, or give another --state";
  const Path folder = Absolute(file).parent_path();
  if (!Contains(std::array{SQLITE_CANTOPEN, SQLITE_READONLY, SQLITE_IOERR, SQLITE_FULL}, code) ||
      !std::filesystem::is_directory(folder))
    return "";
  if (access(folder.c_str(), W_OK) != 0 || (IsFile(file) && access(file.c_str(), W_OK) != 0))
    return "; it or its folder is read-only for you, and even a reader has to write there. Work on "
           "a copy of the folder, or ask its daemon with --server";
  if (code == SQLITE_FULL || FreeBytes(folder) < kNearlyFullBytes)
    return "; the disk is full. What was stored is whole: make room, and try again";
  return "";
}

// Lets a query rewrite a text in ways that SQL cannot.
template <std::string (*Rewrite)(const std::string&)>
void OfferFunction(SQLite::Database& connection, const char* name) {
  const auto call = [](sqlite3_context* context, int /*count*/, sqlite3_value** values) {
    try {
      const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(values[0]));
      sqlite3_result_text(context, Rewrite(text == nullptr ? "" : text).c_str(), -1,
                          SQLITE_TRANSIENT);
    } catch (const std::exception& error) {
      sqlite3_result_error(context, error.what(), -1);
    }
  };
  connection.createFunction(name, 1, true, nullptr, call);
}

std::string StorableTarget(const std::string& toml) {
  return StorableToml(Table::Parse(toml, "a stored target"));
}

}  // namespace

void Value::Bind(SQLite::Statement& statement, int index) const {
  if (const auto* number = std::get_if<int64_t>(&held_)) {
    statement.bind(index, *number);
  } else if (const auto* real = std::get_if<double>(&held_)) {
    statement.bind(index, *real);
  } else if (const auto* text = std::get_if<std::string_view>(&held_)) {
    statement.bind(index, std::string(*text));
  } else {
    statement.bind(index);
  }
}

int64_t Row::Int() { return statement_.getColumn(column_++).getInt64(); }
double Row::Real() { return statement_.getColumn(column_++).getDouble(); }
std::string Row::Text() { return statement_.getColumn(column_++).getString(); }

bool Row::SkipNull() {
  const bool null = statement_.isColumnNull(column_);
  if (null) ++column_;
  return null;
}

std::optional<int64_t> Row::MaybeInt() { return SkipNull() ? std::nullopt : std::optional(Int()); }
std::optional<double> Row::MaybeReal() { return SkipNull() ? std::nullopt : std::optional(Real()); }
std::optional<std::string> Row::MaybeText() {
  return SkipNull() ? std::nullopt : std::optional(Text());
}

Database::Database(const Path& file, std::span<const char* const> migrations) : file_(file) {
  // Counting allocations takes one lock for all threads.
  [[maybe_unused]] static const int kConfigured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  try {
    connection_ = std::make_unique<SQLite::Database>(
        file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX,
        kBusyMilliseconds);
    OfferFunction<FoldCase>(*connection_, "fold_case");
    Migrate(migrations);
    // With a write-ahead log, a power cut can lose the last commits but cannot split one.
    connection_->exec("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON");
  } catch (const SQLite::Exception& error) {
    Explain(error.getErrorCode(), error.what());
  }
}

Database::Database(Database&&) noexcept = default;
Database::~Database() = default;

Path Database::FileIn(const Path& state) { return state / "fuzzd.sqlite"; }

bool Database::ExistsIn(const Path& state) { return IsFile(FileIn(state)); }

Database Database::OfState(const Path& state, bool create) {
  const bool is_stored = create || ExistsIn(state);
  if (is_stored) ClaimStateFolder(state);
  Database db(is_stored ? FileIn(state) : ":memory:", kStateMigrations);
  // The order of findings: the present ones first, among them those that a parser vouches for, and
  // then by oracle. Joined from here, an index gives that order without a sort.
  db.Execute("PRAGMA temp_store = MEMORY");
  db.Execute(R"(CREATE TEMP TABLE severities
                  (rank INTEGER PRIMARY KEY, is_closed INTEGER, is_validated INTEGER, name TEXT))");
  for (const bool is_closed : {false, true}) {
    for (const bool is_validated : {true, false}) {
      for (const char* oracle : kOracleNames)
        db.Execute("INSERT INTO severities (is_closed, is_validated, name) VALUES (?, ?, ?)",
                   {is_closed, is_validated, oracle});
    }
  }
  return db;
}

void Database::Migrate(std::span<const char* const> migrations) {
  const auto version = [&] {
    const int64_t found = Int("PRAGMA user_version").value_or(0);
    if (found > std::ssize(migrations)) {
      Fail<StorageError>(
          "{} was written by a newer fuzzd (format {}; this one reads up to {}); upgrade fuzzd",
          file_.string(), found, migrations.size());
    }
    return static_cast<size_t>(found);
  };
  const size_t before = version();
  if (before == migrations.size()) return;
  OfferFunction<StorableTarget>(*connection_, "storable_target");
  OfferFunction<WithoutCredentials>(*connection_, "without_credentials");
  connection_->exec("PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON");
  Transact([&] {
    for (const char* sql : migrations.subspan(version())) connection_->exec(sql);
    connection_->exec(fmt::format("PRAGMA user_version = {}", migrations.size()));
  });
  // What a migration erases must not stay behind in the file or in its log.
  if (before > 0) connection_->exec("PRAGMA wal_checkpoint(TRUNCATE)");
}

void Database::Explain(int code, const char* message) const {
  Fail<StorageError>("{}: {}{}", file_.string(), message, AdviceFor(code, file_));
}

void Database::QueryWith(const std::string& sql, std::span<const Value> values,
                         const std::function<void(Row&)>& visit) {
  try {
    // Taken out while it runs, as `visit` may run the same query.
    auto idle = idle_statements_.extract(sql);
    std::unique_ptr<SQLite::Statement> statement =
        idle ? std::move(idle.mapped()) : std::make_unique<SQLite::Statement>(*connection_, sql);
    for (int index = 0; const Value& value : values) value.Bind(*statement, ++index);
    while (statement->executeStep()) {
      Row row(*statement);
      visit(row);
    }
    statement->reset();
    idle_statements_.emplace(sql, std::move(statement));
  } catch (const SQLite::Exception& error) {
    Explain(error.getErrorCode(), error.what());
  }
}

int Database::Execute(const std::string& sql, Values values) {
  Query(sql, values, [](Row&) {});
  return connection_->getChanges();
}

std::optional<int64_t> Database::Int(const std::string& sql, Values values) {
  std::optional<int64_t> first;
  Query(sql, values, [&](Row& row) { first = first ? first : row.MaybeInt(); });
  return first;
}

std::optional<std::string> Database::Text(const std::string& sql, Values values) {
  std::optional<std::string> first;
  Query(sql, values, [&](Row& row) { first = first ? first : row.MaybeText(); });
  return first;
}

Strings Database::Texts(const std::string& sql, Values values) {
  Strings all;
  Query(sql, values, [&](Row& row) { all.push_back(row.Text()); });
  return all;
}

void Database::Within(const char* begin, const std::function<void()>& work) {
  if (in_transaction_) {
    work();
    return;
  }
  Execute(begin);
  in_transaction_ = true;
  try {
    work();
    Execute("COMMIT");
  } catch (...) {
    in_transaction_ = false;
    connection_->tryExec("ROLLBACK");
    throw;
  }
  in_transaction_ = false;
}

void Database::CopyTo(const Path& file) {
  const Path draft = fmt::format("{}.{}.new", Absolute(file).string(), getpid());
  WriteFile(draft, "");
  chmod(draft.c_str(), S_IRUSR | S_IWUSR);
  const absl::Cleanup tidy = [&] { unlink(draft.c_str()); };
  Execute("VACUUM INTO ?", {draft.native()});
  // A copy has no write-ahead log, and a state needs one.
  Database(draft, kStateMigrations).Text("PRAGMA journal_mode = WAL");
  if (rename(draft.c_str(), file.c_str()) != 0) FailWithErrno("make", file);
}

void Database::CheckIntegrity() {
  const std::string verdict = Text("PRAGMA quick_check(1)").value_or("");
  if (verdict != "ok") Explain(SQLITE_CORRUPT, OneLine(verdict, 200).c_str());
}

double WallTime() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

std::string EncodeList(const Strings& items) {
  std::string text;
  for (const std::string& item : items) text.append(item).push_back(kListTerminator);
  return text;
}

Strings DecodeList(std::string_view text) {
  if (text.empty()) return {};
  return Split(text.substr(0, text.size() - 1), kListTerminator);
}

}  // namespace fuzzd
