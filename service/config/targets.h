// From what a user names to a target that can be run.
#pragma once

#include <string>

#include "service/config/config.h"

namespace fuzzd {

// What the command line says about the target.
struct TargetChoice {
  std::string name;
  Strings command;
  Strings languages;
  std::string exe;
  Strings args;
  Strings exclude;
  Strings pin_files;
  Strings pass_env;
  std::string driver;
  std::string timeout;
  bool parser = false;
  bool libfuzzer = false;  // Of the command.
  std::string keys;        // More of its keys, as TOML.

  // Whether it makes another target of the one that it names.
  bool Alters() const;
};

// Where a name is looked up first.
enum class Prefer : uint8_t {
  kConfig,  // To sweep: the config, the presets, then the state.
  kState,   // To replay: the config, the target as it was last swept, then the presets.
};

// Whether a name is that of a preset, or of a target of the config or the state.
bool IsKnownTarget(const Config& config, Database& db, const std::string& name);

// With no name and no command, the only target that there is.
TargetSpec ChooseTarget(const Config& config, Database& db, const TargetChoice& choice,
                        Prefer prefer);

}  // namespace fuzzd
