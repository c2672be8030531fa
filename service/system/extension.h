#pragma once

#include <algorithm>

#include "generators/base/text.h"
#include "service/system/files.h"

namespace fuzzd {

// In capitals or not. Each extension starts with its dot.
inline bool HasExtension(const Path& file, const Strings& extensions) {
  const std::string own = Lower(file.extension().native());
  return std::ranges::any_of(extensions, [&](const std::string& one) { return Lower(one) == own; });
}

}  // namespace fuzzd
