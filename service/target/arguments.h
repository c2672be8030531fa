// Command-line words: which of them name files, and how a user's arguments join a preset's.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "generators/base/text.h"
#include "service/system/files.h"

namespace fuzzd {

// The absolute path of the existing file in "/a/b", "--config=/a/b" or "--style=file:/a/b".
std::optional<Path> FileIn(const std::string& word);
// The word, with the file that it names replaced by `move(file)`.
std::string MoveFileIn(const std::string& word, const std::function<Path(const Path&)>& move);

// The same for any absolute path that `move` changes, whether or not it exists.
std::string MovePathIn(const std::string& word, const std::function<Path(const Path&)>& move);

// Children run in a scratch folder, so every path that exists under `base` is made absolute. A
// command's first word is a path only if it holds a slash.
Strings AnchorArguments(Strings words, const Path& base);
Strings AnchorCommand(Strings argv, const Path& base);

Strings Filled(Strings words, std::string_view placeholder, std::string_view value);

// Puts `args` at "{args}", or at the end, and leaves out the template's flags that they override.
Strings InsertArguments(const Strings& argv, const Strings& args);

// "--no-config", "-config=x" and "--config" are one flag. Empty for a word that is no flag.
std::string_view FlagName(std::string_view word);

}  // namespace fuzzd
