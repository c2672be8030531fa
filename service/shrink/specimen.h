// A failing input in the form in which it is shrunk: its twin is a set of edits away, so that every
// step applies to both.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "generators/base/edit.h"
#include "generators/syntax/language.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

struct Specimen {
  std::string input;
  // Also says where the probe is, even when the twin is not used. Each spans a whole gap, unless
  // it takes out a carriage return or a byte-order mark.
  Edits to_twin;
  Relation relation = Relation::kNone;
  bool uses_twin = false;

  // From a seed and the edits that made a probe of it.
  static Specimen Of(const Language& language, std::string_view seed, const Edits& edits,
                     Relation relation);
  Case ToCase() const;
  Specimen Changed(const Edits& change) const;
};

enum class Answer : uint8_t { kReproduces, kPasses, kInvalid };

// `owner` says which of the specimens that were handed in this one comes from.
struct Trial {
  size_t owner = 0;
  Specimen specimen;
  // It has the same kinds of comments between the same tokens as what it was made from.
  bool keeps_probe = false;
};

// Answers a batch of trials. Of each owner's trials, the first that reproduces must be certain;
// the later ones may be guesses.
using Predicate = std::function<std::vector<Answer>(std::span<const Trial>)>;

// The comments in a gap.
std::span<const Span> CommentsIn(const Tree& tree, Span gap);

}  // namespace fuzzd
