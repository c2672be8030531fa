// The shrinker's passes. Each lists changes worth trying, the most promising first. None has to
// keep the input valid or make it smaller: the shrinker's gate sees to that.
#pragma once

#include <vector>

#include "generators/base/edit.h"
#include "generators/syntax/language.h"
#include "service/reduce/failing_case.h"

namespace fuzzd {

struct Subject {
  const Language& language;
  const FailingCase& failing;
  const Tree& tree;
};

using Changes = std::vector<Edits>;
using Pass = Changes (*)(const Subject&);

// A pass lists about this many at most. The others come up once these have made the input smaller.
inline constexpr size_t kMostChanges = 20'000;

inline bool IsName(std::string_view token) {
  return !token.empty() && !IsDigit(token[0]) && std::ranges::all_of(token, IsWordByte);
}

// Replaces a span, with a space where two words would otherwise run together.
Edit Replace(const Subject& subject, Span span, std::string text);

// Syntax.
Changes CutToAncestor(const Subject& subject);
Changes MoveIntoSample(const Subject& subject);
Changes DropChildren(const Subject& subject);
Changes HoistChildren(const Subject& subject);
Changes ReplaceBySmallest(const Subject& subject);
Changes DropTokens(const Subject& subject);

// Comments.
Changes DropProbedComments(const Subject& subject);
Changes DropComments(const Subject& subject);
Changes SimplifyComments(const Subject& subject);
Changes GatherComments(const Subject& subject);
Changes ShortenComments(const Subject& subject);

// Spelling.
Changes CanonicaliseTokens(const Subject& subject);
Changes ShortenTokens(const Subject& subject);
Changes TightenWhitespace(const Subject& subject);

// Bytes.
Changes DropBytes(const Subject& subject);
Changes PlainBytes(const Subject& subject);

const CommentSyntax& SyntaxOf(const Subject& subject);
bool IsBlock(const Subject& subject, Span comment);
// Without its opener and closer.
Span BodyOf(const Subject& subject, Span comment);

// How elaborate the comments in a gap are; 0 for a block comment within a line.
int PlacementRank(const Subject& subject, Span gap);

}  // namespace fuzzd
