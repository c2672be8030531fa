// The mark on a folder that was fetched from elsewhere. All that it holds was published, so no
// ignore rule applies. It has no links, which could lead to any file on this machine, but the mark
// lists them.
#pragma once

#include <optional>

#include "service/system/files.h"

namespace fuzzd {

// `left_out` names the entries that are not there, by their paths within the tree.
void MarkAsFetched(const Path& tree, const Strings& left_out);

// Empty unless the folder lies in a fetched tree. Else its entries that were left out, by their
// paths within the folder.
std::optional<Strings> LeftOutOfFetched(const Path& folder);

}  // namespace fuzzd
