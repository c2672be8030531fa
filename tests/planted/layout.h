// The correct formatter: one statement a line, indented by braces, with every comment in its place.
#pragma once

#include <string>

#include "tests/planted/tokens.h"

namespace planted {

// The result depends on nothing but the tokens' kinds and texts, so it is a fixed point.
std::string LayOut(const Tokens& tokens, size_t indent);

}  // namespace planted
