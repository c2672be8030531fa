// What may be kept of a target's keys.
#pragma once

#include <string>

#include "generators/base/table.h"

namespace fuzzd {

// As TOML, with no credentials in the URLs of its corpus. A fetched corpus is found by its hash.
std::string StorableToml(const Table& target);

}  // namespace fuzzd
