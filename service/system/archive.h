#pragma once

#include <cstdint>

#include "service/system/files.h"
#include "service/system/stop.h"

namespace fuzzd {

inline constexpr uint64_t kMaxArchiveBytes = uint64_t{4} << 30;

// Unpacks a tar or zip file, compressed or not, and returns the names of what it left out: symbolic
// links, devices and entries with no readable name. Of a file above `largest_file`, only an excess
// of size is kept. Throws for a name that leads outside the folder, and past the limits of size and
// count.
Strings Unpack(const Path& archive, const Path& folder, uint64_t largest_file, const Stop& stop);

}  // namespace fuzzd
