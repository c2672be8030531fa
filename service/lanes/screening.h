// Judges small programs in packs, and narrows a pack that fails down to its programs. All go in
// step, so that they share the target's start-up.
#pragma once

#include <span>

#include "generators/pieces/program_pack.h"
#include "service/oracle/judge.h"

namespace fuzzd {

enum class Screened : uint8_t {
  kPasses,
  kInvalid,  // The language's parser rejects it.
  kSuspect,  // It has to be judged alone.
};

struct ScreenedPacks {
  std::vector<Screened> programs;
  std::vector<Pack> failing_together;  // No part of these fails.
};

// A program that is in no pack passes.
ScreenedPacks Screen(Judge& judge, std::span<const Packable> programs,
                     const std::vector<Pack>& packs);

}  // namespace fuzzd
