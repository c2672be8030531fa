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

struct FailingCase {
  std::string input;
  // Also says where the probe is, even when the twin is not used. Each spans a whole gap, unless
  // it takes out a carriage return or a byte-order mark.
  Edits to_twin;
  const Relation* relation = &Relation::kNone;
  bool uses_twin = false;

  // From a seed and the edits that made a probe of it.
  static FailingCase Of(const Language& language, std::string_view seed, const Edits& edits,
                        const Relation* relation);
  // From an input and its twin.
  static FailingCase Of(const Language& language, const Case& one);
  Case ToCase() const;
  FailingCase Changed(const Edits& change) const;
};

enum class Answer : uint8_t { kReproduces, kPasses, kInvalid };

// `owner` says which of the failing cases that were handed in this one comes from.
struct Trial {
  size_t owner = 0;
  FailingCase failing;
  // It has the same kinds of comments between the same tokens as what it was made from.
  bool keeps_probe = false;
  // It counts only if the first pass gives just what it gives for the failing case.
  bool needs_same_output = false;
};

// Answers a batch of trials. Of each owner's trials, the first that reproduces must be certain;
// the later ones may be guesses.
using Predicate = std::function<std::vector<Answer>(std::span<const Trial>)>;

// The comments in a gap.
std::span<const Span> CommentsIn(const Tree& tree, Span gap);

// If the failing case has no probe and all its comments are in one gap, makes that gap the probe.
void AdoptComments(const Language& language, FailingCase& failing);

}  // namespace fuzzd
