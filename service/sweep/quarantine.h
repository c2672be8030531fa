// A sample of the programs that fuzzd wrote and the language rejected, kept as files.
#pragma once

#include <span>

#include "service/store/records.h"
#include "service/target/target.h"

namespace fuzzd {

Path QuarantineFolder(const Path& state);
// Each goes with a file that gives the reason, until the lane has its share for this language.
void KeepSome(const Path& state, const Dialect& dialect, const std::string& lane,
              std::span<const Quarantined> programs);

}  // namespace fuzzd
