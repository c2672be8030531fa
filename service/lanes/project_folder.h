// The folder of a trial of the project lane, which is stored as one text.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "service/target/target.h"

namespace fuzzd {

// Written as "MODE" or "MODE: RULE" on one line, and then each file under a line "==> path <==".
struct Project {
  std::string mode;
  std::map<std::string, std::string> files;  // Each is empty or ends with a newline.
  std::string rule;  // If not empty, only this one is checked, so that no other hides it.

  static Project Parse(std::string_view text);
  std::string ToText() const;

  // Whether the mode asks the target to format this file.
  bool Covers(const TargetLanguage& lang, const std::string& path) const;
  // The command template of the mode, and the paths that follow it.
  Strings Command(const TargetLanguage& lang) const;
  Strings Paths(const TargetLanguage& lang) const;
  // Adds the target's manifest.
  void WriteInto(const Path& folder, const ProjectRules& rules) const;
};

// In "files" mode, a module with this in its path is not named on the command line.
inline constexpr std::string_view kNotNamed = "not-named";

}  // namespace fuzzd
