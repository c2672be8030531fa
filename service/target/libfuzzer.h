// What a libFuzzer binary must be told, so that an input fails alone as it did in fuzzing.
#pragma once

#include <cstdint>

#include "service/target/driver.h"

namespace fuzzd {

// Puts flags before those that a command has, so that the user's own win.
void AddLibFuzzerFlags(Strings& argv, const Strings& flags);
// Puts settings before those that a sanitizer's variable has, for the same reason.
void AddSanitizerOptions(Invocation& invocation, const std::string& variable,
                         const std::string& options);

void PrepareForLibFuzzer(Program& program);
// The same, as a person would type it.
Strings WithLibFuzzerLimits(Strings argv, int64_t memory_mb);

}  // namespace fuzzd
