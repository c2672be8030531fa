// Reads a file of a corpus, or says why it is of no use.
#pragma once

#include <string>

#include "generators/syntax/language.h"
#include "service/system/files.h"

namespace fuzzd {

// Throws as ReadSource does, and for a file that is nested too deeply or was not fetched.
std::string ReadSeed(const Language& language, const Path& path);

}  // namespace fuzzd
