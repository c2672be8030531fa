// A TOML table, read strictly: a wrong type or an unknown key is an Error with its file and line.
// It keeps toml++ out of every other file.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "generators/base/duration.h"
#include "generators/base/error.h"
#include "generators/base/regex.h"
#include "generators/base/text.h"

namespace fuzzd {

class Table {
 public:
  // `origin` is the name that errors give for the text.
  static Table Parse(std::string_view text, const std::string& origin);

  // This table, with the keys that it lacks taken from `base`.
  Table Over(const Table& base) const;
  Table Without(std::string_view key) const;
  // With a name, as a table of that name.
  std::string ToToml(std::string_view name = "") const;

  bool Has(std::string_view key) const;
  Strings Keys() const;
  // That of the key, or of the table if it has no such key.
  int Line(std::string_view key = "") const;
  void AllowOnly(std::initializer_list<std::string_view> keys) const;
  [[noreturn]] void Reject(std::string_view key, std::string_view cause) const;
  // Calls `read`, and adds the key's file and line to its Error.
  template <typename Read>
  auto Within(std::string_view key, Read read) const {
    try {
      return read();
    } catch (const Error& error) {
      Reject(key, error.what());
    }
  }

  // A key that is absent gives the fallback, or an empty value.
  std::string String(std::string_view key, std::string_view fallback = "") const;
  std::string RequiredString(std::string_view key) const;
  Strings List(std::string_view key) const;
  std::vector<Strings> Lists(std::string_view key) const;
  bool Bool(std::string_view key, bool fallback = false) const;
  int64_t Int(std::string_view key, int64_t fallback, int64_t min, int64_t max) const;
  double Real(std::string_view key, double fallback, double min, double max) const;
  std::vector<int> Ints(std::string_view key) const;
  // A string, number, boolean or date as text, and a list of them.
  std::string Word(std::string_view key) const;
  Strings Words(std::string_view key) const;
  Seconds Duration(std::string_view key, Seconds fallback) const;
  Regex ReadRegex(std::string_view key) const;
  Table Child(std::string_view key) const;
  std::vector<Table> Children(std::string_view key) const;

  // For a list that may hold both.
  std::pair<Strings, std::vector<Table>> StringsAndTables(std::string_view key) const;

  struct Layer;

 private:
  static Table Of(Layer layer);

  std::vector<std::shared_ptr<const Layer>> layers_;  // The first that has a key wins.
};

// TOML literals on one line.
std::string ToTomlString(std::string_view text);
std::string ToTomlList(const Strings& items);

}  // namespace fuzzd
