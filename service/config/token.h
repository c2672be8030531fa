// The secret that the daemon and its clients share.
#pragma once

#include <string>

#include "service/system/files.h"

namespace fuzzd {

// Throws unless the file holds one word of printable ASCII.
std::string ReadToken(const Path& file);
// From the file if one is named, or else from FUZZD_TOKEN, which is unset. Empty if there is none.
std::string TakeToken(const Path& file);

}  // namespace fuzzd
