// From what a user names to a target that can be run.
#pragma once

#include <memory>
#include <string>
#include "service/session/config.h"
#include "service/store/pins.h"
#include "service/target/target.h"
#include "service/triage/resolve.h"

namespace fuzzd {

// What the command line says about the target.
struct TargetChoice {
  std::string name;
  Strings command;
  Strings languages;
  std::string exe;
  Strings args;
  Strings pin_files;
  Strings pass_env;
  std::string driver;
  std::string timeout;
  bool parser = false;
  bool libfuzzer = false;  // Of the command.

  // Whether it makes another target of the one that it names.
  bool Alters() const;
};

// Where a name is looked up first.
enum class Prefer : uint8_t {
  kConfig,  // To sweep: the config, the presets, then the state.
  kState,   // To replay: the config, the target as it was last swept, then the presets.
};

// With no name and no command, the only target that there is.
TargetSpec ChooseTarget(const Config& config, Database& db, const TargetChoice& choice,
                        Prefer prefer);

PinStore PinStoreOf(const Path& state);
// A kept build, ready to run with these arguments. Throws if it was pruned.
std::unique_ptr<Target> RestorePin(const Path& state, PinRecord record, const Strings& args);
// For drift, the build that the target was last compared with; else null.
std::unique_ptr<Target> RestoreReference(const Path& state, Database& db,
                                         const Reproduction& reproduction);
// Throws NotFound.
PinRecord RequirePin(Database& db, const std::string& target, const std::string& name);

}  // namespace fuzzd
