// Works out how to test a command on a user's files: how to call it, and in which languages. One
// that is not bundled is learned from the files and the command. docs/languages.md says what is
// learned.
#pragma once

#include <string>

#include "service/learn/survey.h"

namespace fuzzd {

struct LearnOptions {
  Strings paths;
  Path grammar;  // If not empty, the language is learned with it.
  int jobs = 1;
  std::function<void(const std::string&)> on_name;  // Hears of a language before it is learned.
};

struct Learned {
  Calling calling;
  Strings bundled;   // Languages.
  std::string name;  // Of the language that was learned, if any.
  std::string extension;
  std::string keys;  // Of the target, as commented TOML.
};

// The spec's languages do not count. A language that is learned is written into `folder`, which
// must be empty and absolute. Throws if the command formats none of the files.
Learned Learn(const TargetSpec& spec, const LearnOptions& options, const Path& folder, Stop& stop);

}  // namespace fuzzd
