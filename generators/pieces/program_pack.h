// Packs small programs into one input, as the declarations of one file.
#pragma once

#include <span>

#include "generators/pieces/seed_pieces.h"
#include "generators/probe/pack.h"

namespace fuzzd {

struct Packable {
  std::string text;
  bool is_alone = true;
  ByteOffset body = 0;  // Where its preamble ends.
  // Every use of a name that it declares. A pack respells those that come twice.
  std::vector<Span> names;
  std::vector<uint64_t> claims;  // No two programs of a pack share one.
  ByteOffset letters = 0;        // Of its body, by a CodeRuler.
  ByteOffset letters_before = 0;

  // Names within `probed` are what is being tried, so they are never respelled.
  static Packable Of(const SeedPieces& seeds, const Tree& tree, const Ruling& ruling,
                     Span probed = {});
};

// Each program goes into the first pack that has room for it.
std::vector<Pack> PackPrograms(std::span<const Packable> programs, const Pack& members);

std::string JoinPrograms(std::span<const Packable> programs, const Pack& pack);

// Those of the pack's programs that lie within `code`, by a CodeRuler of the joined text.
Pack ProgramsAt(std::span<const Packable> programs, const Pack& pack, Span code);

}  // namespace fuzzd
