// A set of cases and the gates on it. docs/conformance.md explains each key.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "generators/base/table.h"
#include "service/system/files.h"

namespace fuzzd {

using Paths = std::vector<Path>;

// A verifier, an invariant, a reader, or the source of metrics or of a ratchet's figure.
struct SuiteTool {
  Strings command;
  bool optional = false;
  Seconds timeout{};
  Strings pass_env;
};

struct DecisionRules {
  Path inventory;
  Strings needs_case;
  Path uncovered;
  std::optional<Strings> options;
  std::string id_column;
  std::string verdict_column;
  std::string visible_column;
};

struct Exemption {
  Path file;
  std::string source;
  int line = 0;       // In the config.
  int64_t count = 1;  // Of the lines that read so.
};

struct Ratchet {
  std::string tool;
  Regex pattern;
  bool counts = false;
  bool is_floor = false;
  std::vector<Exemption> exemptions;
  int line = 0;
};

struct Suite {
  std::string name;  // Empty for one that is only paths on the command line.
  Path config;
  std::string source;  // Its keys, as TOML.
  std::string target;
  Paths paths;
  Paths left_out;  // What is within them, but belongs to other suites.
  Paths published;
  Path expected_failures;
  std::map<Path, Path> catalogues;  // By folder.
  std::optional<DecisionRules> decisions;
  int passes = 3;
  bool exact_bytes = false;
  bool seeds = false;

  Paths requirements;
  Paths tests;
  Path codes;
  Paths docs;
  Strings closed;
  std::map<std::string, SuiteTool> tools;
  Strings invariants;
  Regex diagnostic_pattern;
  Path deviations;
  Path origins;
  std::string since;
  Path reasons;
  std::map<std::string, Ratchet> ratchets;
  Path recorded;

  static Suite Read(const std::string& name, const Table& table, const Path& config);

  Path folder() const { return config.parent_path(); }
  bool IsPublished(const Path& file) const;
  // Empty if there is such a tool.
  std::string ObjectionToTool(const std::string& tool) const;
};

bool IsWithinAny(const Path& path, const Paths& folders);
// A path that `file` gives relative to itself.
Path Beside(const Path& file, const Path& relative);

}  // namespace fuzzd
