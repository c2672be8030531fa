// Other programs that differ from a reproduction in one respect. They parse, but may be illegal.
#pragma once

#include <vector>

#include "service/reduce/passes.h"
#include "service/reduce/pattern.h"

namespace fuzzd {

using Variants = std::vector<FailingCase>;

// Its one probed gap, moved to such places in the language's samples. The plainest comes first.
Variants InPlacesLike(const Subject& subject, const GapPlace& place);
// The node, moved under other kinds of nodes. For the root, all that the file holds.
Variants InOtherSurroundings(const Subject& subject, NodeId id, size_t most);
// Other kinds of nodes in its place, or for a keyword or sign, those that are alike.
Variants WithOthersFor(const Subject& subject, NodeId id, size_t most);

}  // namespace fuzzd
