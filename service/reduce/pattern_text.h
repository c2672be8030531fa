// Says a pattern in one line, such as "function <any> <any line> ( ) { } as
// function_declaration". Findings whose patterns read the same are one.
#pragma once

#include <string>

#include "generators/syntax/language.h"
#include "service/reduce/pattern.h"

namespace fuzzd {

// `tree` is the reproduction's.
std::string DescribePattern(const Language& language, const Tree& tree, NodeId core,
                            const Pattern& pattern);

}  // namespace fuzzd
