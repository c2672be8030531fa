// Finding and reading the files that people write.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "service/system/files.h"
#include "service/system/stop.h"

namespace fuzzd {

inline constexpr uint64_t kMaxSourceBytes = 1 << 20;

// Visits the `wanted` files under `root` that git would not ignore, by their paths within it.
// Links are followed, and each folder is entered once. `passed_over` hears of the folders that
// cannot be read and the links that lead nowhere; by default they are logged.
void WalkTree(
    const Path& root, const Stop& stop,
    const std::function<bool(const Path& name, bool is_folder)>& wanted,
    const std::function<void(const Path& name)>& visit,
    const std::function<void(const Path& folder, std::error_code cause)>& passed_over = {});

// Throws, with the cause, for a file that is unreadable, oversized or not UTF-8 text.
std::string ReadSource(const Path& path);

}  // namespace fuzzd
