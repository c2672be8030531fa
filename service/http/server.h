// Serves a state folder, read-only, on loopback.
#pragma once

#include <string>
#include "service/system/files.h"

namespace fuzzd {

// `address` is HOST:PORT, where port 0 takes any free one. Returns after SIGINT or SIGTERM.
void Serve(const Path& state, const std::string& address);

}  // namespace fuzzd
