// Sees through the programs that only start another: `cargo run`, `npx`, `env` and their like.
#pragma once

#include <string>

#include "service/system/stop.h"
#include "service/target/spec.h"

namespace fuzzd {

// Whether it finds or builds its program from the folder that it runs in, as `cargo run` does.
bool NeedsProjectFolder(const Strings& command);
// For such a command, runs it once there, and gives the spec with the program that it started in
// its place. Any other spec stays as it is.
TargetSpec WithRealProgram(const TargetSpec& spec, const Stop& stop);

// `env LANG=C node tools/fmt.js` is called "fmt.js".
std::string NameOfCommand(const Strings& command);

}  // namespace fuzzd
