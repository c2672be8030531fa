// The planted bugs. Each damages the tokens on their way from the lexer to the layout.
#pragma once

#include <set>
#include <string>

#include "tests/planted/tokens.h"

namespace planted {

// A bug, or an option that a bug needs, by name. bugs.cc lists them.
using Switches = std::set<std::string, std::less<>>;

bool IsBug(std::string_view name);
// Tokenize, with the bugs of a parser.
Tokens Parse(std::string_view source, const Switches& on);
Tokens ApplyBugs(Tokens tokens, const Switches& on);

}  // namespace planted
