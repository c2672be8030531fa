// Keeps fetched corpora in the state folder, each once by its hash.
#pragma once

#include "service/system/files.h"
#include "service/system/stop.h"
#include "service/target/spec.h"

namespace fuzzd {

// The paths to sweep: those that were `given`, or else the target's corpus, fetched if need be.
// Empty for the bundled seeds.
Strings CorpusRoots(const TargetSpec& spec, const Strings& given, const Path& state,
                    const Stop& stop);

// Removes every fetched corpus but these.
void KeepOnlyCorpora(const Path& state, const Strings& hashes);

}  // namespace fuzzd
