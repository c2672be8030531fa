// The dashboard's files.
#pragma once

#include <map>
#include <string>

#include "service/http/exchange.h"

namespace fuzzd {

// By the path that each is asked for by. All are read at the start, so no request leads to a file.
std::map<std::string, Reply> LoadAssets();

}  // namespace fuzzd
