// What is left of a program once the rewrites that formatters make on purpose are erased.
#pragma once

#include <cstdint>
#include <optional>

#include "generators/syntax/profile.h"
#include "generators/syntax/tree.h"

namespace fuzzd {

// The offset in `tree` at which its normal form first differs from that of `reference`, if it does.
std::optional<ByteOffset> FirstDifference(const Tree& tree, const Tree& reference,
                                          const Rewrites& rewrites);

// A hash of the normal form of one node.
uint64_t NormalHash(const Tree& tree, NodeId id, const Rewrites& rewrites);

}  // namespace fuzzd
