// Files of one entry a line: the registry, the uncovered ids, the codes and the ratchets' records.
#pragma once

#include <string>
#include <vector>

#include "service/conformance/fixture.h"

namespace fuzzd {

struct ListEntry {
  std::string text;  // The whole line, trimmed.
  std::string id;    // Its first word.
  Location place;
};

// Empty if there is no path.
std::vector<ListEntry> ReadList(const Path& file);

}  // namespace fuzzd
