// Finds what a target really runs and reads, by watching it format a sample of each language.
#pragma once

#include <map>

#include "service/system/files.h"
#include "service/system/stop.h"
#include "service/target/pin.h"

namespace fuzzd {

// With links resolved, and the names that they were called by. Left out are what the target writes
// itself, caches, and files that only describe the machine. `pin` needs only its executable.
std::map<Path, Path> WatchFiles(const TargetSpec& spec, const Pin& pin, const Stop& stop);

// Whether a file comes with an interpreter or a shell.
bool IsStandardLibrary(const Path& file);

}  // namespace fuzzd
