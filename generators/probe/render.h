// The exact bytes of each recipe. A change here changes what labels mean, so it needs a new
// version of the lanes that use it.
#pragma once

#include <string_view>
#include <vector>

#include "generators/base/edit.h"
#include "generators/probe/recipe.h"
#include "generators/syntax/seed.h"

namespace fuzzd {

// Markers have one width, so that a comment is laid out the same alone and in a pack.
inline constexpr int kMaxMarkers = 1000;
// The numbers of the markers in a text.
std::vector<int> FindMarkers(std::string_view text);

// So that no two of them are the same.
std::string WithMarkersInOrder(std::string text);

// A line comment with a marker and so many more bytes, or else a block comment. Empty if the
// language has neither.
std::string MarkedComment(const CommentSyntax& syntax, size_t filler = 0);

bool AddsLineBreak(const Gap& gap, const Recipe& recipe);
bool GoesAtGapEnd(const Gap& gap, const Recipe& recipe);

// A line break, with the indentation for what follows the gap.
std::string NewLineIn(const Seed& seed, const Gap& gap);

// `markers` counts the markers that the input has used so far.
Edit RenderComments(const Seed& seed, const Gap& gap, const Recipe& recipe, int& markers);
// Empty if there is nothing to vary, such as indentation in the middle of a line.
Edits RenderVariation(const Seed& seed, const Gap& gap, Variation variation);

}  // namespace fuzzd
