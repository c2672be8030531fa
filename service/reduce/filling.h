// What stands in a gap, in the terms by which patterns compare it.
#pragma once

#include <string>
#include <vector>

#include "service/reduce/passes.h"

namespace fuzzd {

// Every form that the gap before token `index` has, the most exact first: a long comment is also a
// comment, and two are also each of them. Such as "own-line block" or "break for space".
Strings FormsAt(const Subject& subject, size_t index);

// Of a shrunk input: whether the gap holds more than its tokens need.
bool IsTelling(const Subject& subject, size_t index);
// Of a shrunk input: what the gap's comments say, apart from the words that only fill them.
std::string MarkAt(const Subject& subject, size_t index);

// Texts for the gap that have its comments in each form, if it has one or two, or each wide blank.
Strings OtherFillings(const Subject& subject, size_t index);

// A shrunk input keeps such a line only in order to overflow it.
bool HasLongLine(std::string_view text);
// Whether the bytes of `part` come in `text` in that order.
bool IsScatteredIn(std::string_view part, std::string_view text);

}  // namespace fuzzd
