// The form of a project's own test files, which may hold options and the expected output too.
// docs/config.md explains each key.
#pragma once

#include <string>

#include "generators/base/regex.h"
#include "generators/base/table.h"
#include "service/target/options.h"

namespace fuzzd {

struct FixtureFormat {
  Regex input;    // Captures the input, in a file that has more.
  Regex options;  // Captures words, or a key and a value.

  static FixtureFormat Read(const Table& table);

  // The whole text, unless the rest of it repeats most words of the input, as an output does.
  std::string InputOf(std::string text) const;
  // Only options that the target declares, as a file must not put just anything on a command line.
  // The others are added to `unknown`.
  Choice ChoiceOf(std::string_view text, const Options& declared, Strings& unknown) const;
};

}  // namespace fuzzd
