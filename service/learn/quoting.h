// Learns the forms that hold any text: comments and strings. A form is one if nonsense within it is
// taken and kept, where the same nonsense without it is not.
#pragma once

#include "service/learn/draft.h"
#include "service/learn/formatter.h"

namespace fuzzd {

// The reader takes all the files, of which the smallest come first.
void LearnComments(const Reader& reader, const Strings& files, Draft& draft);
// The draft has its comments.
void LearnStrings(const Reader& reader, const Strings& files, Draft& draft);

}  // namespace fuzzd
