#pragma once

#include <cstdint>

#include "service/system/files.h"
#include "service/system/stop.h"

namespace fuzzd {

inline constexpr uint64_t kMaxArchiveBytes = uint64_t{4} << 30;

// Unpacks a tar or zip file, compressed or not. Links, devices and files above `largest_file` are
// left out. Throws for a name that leads outside the folder, and past the limits of size and count.
void Unpack(const Path& archive, const Path& folder, uint64_t largest_file, const Stop& stop);

}  // namespace fuzzd
