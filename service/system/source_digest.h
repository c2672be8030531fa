// Tells builds of fuzzd apart, whatever their version number says.
#pragma once

#include <string_view>

namespace fuzzd {

// Of all the C++ that this program was built from.
std::string_view SourceDigest();

}  // namespace fuzzd
