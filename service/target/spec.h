// The description of a target, from a preset, the config or the command line.
// docs/config.md explains each key.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "generators/base/duration.h"
#include "generators/base/names.h"
#include "generators/base/regex.h"
#include "generators/base/table.h"
#include "generators/probe/generator.h"
#include "generators/syntax/profile.h"
#include "service/target/fixtures.h"
#include "service/target/options.h"
#include "service/target/oracles.h"
#include "service/target/remote_corpus.h"

namespace fuzzd {

enum class DriverKind : uint8_t { kAuto, kProcess, kBatch, kWorker };
inline constexpr std::array kDriverNames = {"auto", "process", "batch", "worker"};
constexpr EnumNames NamesOf(DriverKind /*any*/) { return {"driver", kDriverNames}; }

// How to tell a crash from a rejection.
struct ErrorRules {
  std::vector<int> reject_exits;  // If not empty, any other failing status is a crash.
  Regex crash_pattern;
  Regex vague_errors;  // Messages that many different bugs share.
  Regex refuses;       // Messages with which it turns valid code away on purpose.
  Regex self_check;    // Messages with which it refuses to print an output that it finds wrong.
};

// How to get from the name of an executable to all the files of its build.
struct PinRules {
  Strings files;
  Strings command;            // Prints more files and folders, one a line.
  std::string path_variable;  // Lets the interpreter find the kept copies of those.
  std::string interpreter;    // What "{interpreter}" must be, for commands that use it.
  std::string launcher;       // The name of a proxy that stands in front of the real executable.
  Strings launcher_command;   // Prints the real executable.
  Strings prefer;             // Executables to use if they exist, relative to the found one.
};

// Where its code coverage comes from. docs/formatters.md explains each key.
struct CoverageRules {
  bool is_on = true;
  std::string exe;  // An instrumented build. "{exe}" stands for the path of the fast one.
  Strings sources;  // Folders in which to look for that one's source.
  Strings worker;
  Regex exclude;  // Names of files.
};

// How a target formats a folder of files in place.
struct ProjectRules {
  // Commands by mode: "no-arguments", "folder" or "files". The last two get their paths appended.
  std::map<std::string, Strings> modes;
  std::string sources;                          // The folder that the modules are in.
  std::map<std::string, std::string> manifest;  // Files by path.
  Regex count;                                  // Captures how many files it says it changed.
  Regex avoid;                                  // Modules that mean more as files than on stdin.
  bool goes_on = false;                         // A file that does not parse does not stop it.
};

// Where things are in the JSON that a parser prints. docs/conformance.md explains each key.
struct TreeRules {
  // JSON pointers.
  std::string pages;
  std::string children;
  std::string diagnostics;
  std::string code;
  std::string level;
  Strings ignored_keys;
};

// The stage that only parses.
inline constexpr std::string_view kParseStage = "parse";

struct TargetSpec {
  std::string name;
  Table source;  // With absolute paths, so that it can be stored and read back anywhere.
  Strings languages;
  Strings corpus;
  std::vector<RemoteCorpus> remote_corpus;

  Strings exclude;
  FixtureFormat fixtures;
  Tool tool;
  Strings args;
  Strings pass_env;
  Strings version;
  Strings unchecked_args;
  Strings traceback;
  // If set, it is called in place of any command.
  std::function<std::optional<std::string>(std::string_view)> function;
  DriverKind driver = DriverKind::kAuto;
  Seconds timeout{5};
  int64_t memory_mb = 0;
  ErrorRules errors;
  PinRules pin;
  CoverageRules coverage;

  bool in_place = false;
  std::map<std::string, std::string> off;  // The reasons for oracles that are off, by their names.
  bool gives_up = false;
  std::optional<Strings> rewrites;
  std::vector<WhitespaceRead> reads;
  std::vector<Directive> directives;
  Strings verbatim_marks;
  Regex own_comments;
  Regex doc_comments;

  std::optional<Validator> validator;
  Strings ast;
  Strings dump;
  bool dump_stable = true;
  Strings trace;
  Strings audit;
  std::map<std::string, Strings> stages;

  Options options;
  Strings range;
  bool formats_a_range = false;  // Its own arguments hold those of `range`.
  Selector sorts;
  bool keeps_breaks = false;
  bool reads_crlf_as_lf = false;  // Also where the language tells them apart.
  Strings must_break;
  ProjectRules project;
  bool libfuzzer = false;
  bool parser = false;  // It prints a tree, in place of source.
  TreeRules tree;

  // `table` must already include its preset.
  static TargetSpec Read(const std::string& name, const Table& table);
  bool HasOff(Oracle oracle) const { return off.contains(std::string(NameOf(oracle))); }
  // The words of all its commands and options.
  Strings Words() const;
  // This spec with some keys replaced, given as TOML.
  TargetSpec With(const std::string& toml) const;
  TargetSpec WithExecutable(const std::string& executable) const;
  TargetSpec WithArgs(const Strings& extra) const;
};

Strings PresetNames();
std::optional<Table> FindPreset(const std::string& name);

}  // namespace fuzzd
