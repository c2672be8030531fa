// One case of any form, and what can be wrong with it or with its suite.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "generators/base/error.h"
#include "generators/base/names.h"
#include "service/conformance/suite.h"
#include "service/target/options.h"

namespace fuzzd {

class FixtureTrial;

struct Location {
  Path file;
  int line = 0;  // 0 for the whole file.

  std::string ToString() const;
  // The line that an error's message gives for this file.
  static Location Of(const Error& error, const Path& file);
};

template <typename... Args>
[[noreturn]] void FailAt(const Location& place, fmt::format_string<Args...> format,
                         Args&&... args) {
  Fail("{}: {}", place.ToString(), fmt::format(format, std::forward<Args>(args)...));
}

struct Mismatch {
  std::string expected;
  std::string actual;
  std::string language;  // A reference for LoadLanguage, or empty.
};

// A check that a case did not pass.
struct Failure {
  std::string check;
  std::string message;
  int line = 0;
  std::optional<Mismatch> mismatch;
  bool blames_setup = false;  // It says nothing of the target.
};

// What a gate found.
struct Problem {
  std::string gate;
  Location place;
  std::string message;
  bool is_warning = false;

  std::string_view level() const { return is_warning ? "warning" : "error"; }
};

using Problems = std::vector<Problem>;

enum class CaseForm : uint8_t { kPair, kPage, kParser, kData, kTest };
inline constexpr std::array kCaseFormNames = {"pair", "page", "parser", "data", "test"};
constexpr EnumNames NamesOf(CaseForm /*any*/) { return {"form", kCaseFormNames}; }

struct FixtureInput {
  std::string text;
  std::string language;  // A name or an extension, as the author gave it.
};

struct Fixture {
  std::string id;
  CaseForm form = CaseForm::kPair;
  Location place;
  std::string stamp;  // Of that file, when it was read.
  std::string heading;
  std::string anchor;
  Strings decisions;
  Strings requirements;
  Strings codes;          // The diagnostics that it expects.
  std::string link_name;  // May hold req_… and diag_….
  std::optional<FixtureInput> input;
  Paths files;  // Those that need an origin.
  Paths goldens;
  std::vector<std::pair<int, Choice>> choices;  // Each with its line.
  std::vector<std::pair<std::string, std::string>> variants;
  Strings metrics;
  bool expects_failure = false;
  bool is_identical = false;

  // What is wrong with the case itself. It is not run then.
  std::vector<Failure> faults;
  std::function<void(FixtureTrial&)> check;

  // Calls `read`, and takes its Error as a fault.
  void Read(const std::function<void()>& read);
};

}  // namespace fuzzd
