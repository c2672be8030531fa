// Judges a target's writing modes on a real folder, against what it prints for each file.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "service/oracle/toolkit.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

// Written as "MODE" or "MODE: RULE" on one line, and then each file under a line "==> path <==".
struct Project {
  std::string mode;
  std::map<std::string, std::string> files;  // Each is empty or ends with a newline.
  std::string rule;  // If not empty, only this one is checked, so that no other hides it.

  static Project Parse(std::string_view text);
  std::string ToText() const;

  // Whether the mode asks the target to format this file.
  bool Covers(const Dialect& dialect, const std::string& path) const;
  // The command template of the mode, and the paths that follow it.
  Strings Command(const Dialect& dialect) const;
  Strings Paths(const Dialect& dialect) const;
  // Adds the target's manifest.
  void WriteInto(const Path& folder, const ProjectRules& rules) const;
};

// In "files" mode, a module with this in its path is not named on the command line.
inline constexpr std::string_view kNotNamed = "not-named";

// The verdict's first outcome holds the folder as it was left, and its twin's how it should be.
// With a `keep` path, the folder is copied there afterwards.
Verdict JudgeProject(const Toolkit& tools, const Case& one, const AskOptions& ask,
                     const Path& keep);

}  // namespace fuzzd
