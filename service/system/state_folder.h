// The folder that fuzzd writes and deletes in. It holds the sources that were swept.
#pragma once

#include "service/system/files.h"

namespace fuzzd {

bool IsStateFolder(const Path& folder);

// Makes the folder if need be, and closes it to other users. Throws if it is no state yet and holds
// files that are not fuzzd's.
void ClaimStateFolder(const Path& folder);

}  // namespace fuzzd
