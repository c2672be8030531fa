// For code that runs inside someone else's program, whose path says nothing of where fuzzd is.
#pragma once

#include "service/system/files.h"

namespace fuzzd {

// Sets what ShareDir() returns. Call it before any other thread uses that.
void SetShareDir(const Path& folder);

}  // namespace fuzzd
