// fuzzd's own parsers of what users and their programs write, each as a function of bytes.
#pragma once

#include <string>
#include <string_view>

#include "generators/base/text.h"

namespace fuzzd {

// Each has a folder of that name in fuzz/parsers/seeds.
Strings ParserNames();

// Returns whether the parser took the bytes. An Error is a refusal; any other exception is a bug,
// and is let through.
bool FeedParser(const std::string& name, std::string_view bytes);

}  // namespace fuzzd
