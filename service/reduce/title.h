// A finding in one line of words. It is for people, and nothing rests on it.
#pragma once

#include <string>
#include "generators/syntax/language.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

// From a shrunk input and its verdict, as in "Parentheses dropped around a binary expression".
std::string TitleOf(const Language& language, const Case& shrunk, const Verdict& verdict,
                    const Violation& violation);

}  // namespace fuzzd
