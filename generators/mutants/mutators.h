// The changes that each lane makes to an excerpt. docs/lanes.md lists them.
#pragma once

#include "generators/mutants/mutants.h"

namespace fuzzd {

// Those that the vocabulary has for the lane.
void ListSubstitutions(const std::string& lane, const MutantInput& input, const Excerpt& excerpt,
                       Mutations& out);

// Other constructs in each slot, with and without parentheses, and other operators.
void ListFillings(const MutantInput& input, const Excerpt& excerpt, Mutations& out);

// Lists that are emptied, shortened or broken, and statements on one line or with spare blanks.
void ListReshapings(const MutantInput& input, const Excerpt& excerpt, Mutations& out);

// Names, strings and comments so long that something ends at the margin.
void ListStretchings(const MutantInput& input, const Excerpt& excerpt, Mutations& out);

// The target's directives on and around untidy code.
void ListDirectives(const MutantInput& input, const Excerpt& excerpt, Mutations& out);

// Untidy code with the marks of a range in it.
void ListRanges(const MutantInput& input, const Excerpt& excerpt, Mutations& out);
inline constexpr std::string_view kRangeStart = "⟦";
inline constexpr std::string_view kRangeEnd = "⟧";

// Spare blanks between the tokens of each line within the span. The program stays the same.
Edits Loosen(const Language& language, const Tree& tree, Span span);

// Ways to put the node on one line, not all of which are valid. None if it is on one.
std::vector<Edits> OnOneLine(const Language& language, const Tree& tree, NodeId id);

}  // namespace fuzzd
