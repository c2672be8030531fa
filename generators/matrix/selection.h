// Which cells of the matrix a user wants. An empty list lets all through.
#pragma once

#include "generators/base/text.h"

namespace fuzzd {

struct MatrixSelection {
  Strings constructs;
  Strings contexts;
  Strings variants;  // Layouts and comments. Each of the two axes is narrowed only if it is named.
};

}  // namespace fuzzd
