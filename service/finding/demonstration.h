// One input, run through the real command line so that a person can see what happens.
#pragma once

#include <optional>
#include <string>

#include "service/finding/recheck.h"
#include "service/finding/resolve.h"
#include "service/oracle/judge.h"

namespace fuzzd {

struct Demonstration {
  std::string label;
  std::string target;
  std::string pin;
  std::string version;
  bool is_kept_copy = false;  // Of a build that is not installed.
  std::string language;
  std::string file_name;
  Strings args;
  std::string command;          // As a shell needs it, from standard input to standard output.
  std::string checked_command;  // If that has the target's own check switched off, this has not.
  std::string reference_command;
  Case input;
  Verdict verdict;
  Presence presence = Presence::kGone;
  std::optional<Violation> violation;  // The one that was looked for, or else the worst.
  // What a target that refused its own output prints when it does not check.
  std::optional<std::string> unchecked_output;
  // The target's own trees of the input and of the first output, if it has a dump command.
  Strings dumps;
  Strings own_commands;  // Those of its relation, if that has any.
  std::string growth;    // JSON: CPU time by size, as the sweep measured it.

  // The two texts whose difference shows the bug best.
  struct Contrast {
    std::string_view before_name;
    std::string_view before;
    std::string_view after_name;
    std::string_view after;
  };
  std::optional<Contrast> contrast() const;
  // Of those two, or empty.
  std::string Diff() const;
  bool is_long() const;
};

// With no oracle, any violation counts as the bug.
Demonstration Demonstrate(Judges& judges, const std::string& language, const Strings& args,
                          const Case& input, std::optional<Oracle> oracle);
// For a label, the probe. For an id, the shrunk input, or else the original or a merged finding if
// only that still fails.
Demonstration Demonstrate(Judges& judges, const Reproduction& reproduction);

}  // namespace fuzzd
