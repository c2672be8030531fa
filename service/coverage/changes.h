// Which blocks a change of the formatter has touched.
#pragma once

#include <vector>

#include "service/coverage/code_file.h"

namespace fuzzd {

// The blocks of `after` whose own text is new, or that have lost some. Sorted. A block's text runs
// to the next block, so this also works within the one line of a minified file. With no `before`,
// all of them.
std::vector<uint32_t> ChangedBlocks(const CodeFile* before, const CodeFile& after);

}  // namespace fuzzd
