// Running probes under other values of the target's options.
#pragma once

#include "service/lanes/source.h"

namespace fuzzd {

// One result for each chunk, under the options of `choice`.
std::vector<ChunkResult> RunChunks(Judges& judges, const Choice& choice,
                                   std::span<const Chunk> chunks);

// Without the values that this release does not have, or that do not go with the others.
Choice AcceptedOptions(Judges& judges, const TargetLanguage& lang, const Choice& choice);

// For a choice of fuzzd's own making, whose values need not be declared ones.
Strings ArgsUnder(const TargetSpec& spec, const Choice& choice);

}  // namespace fuzzd
