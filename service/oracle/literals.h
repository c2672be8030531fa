// What one literal's spelling has against another's, in any language.
#pragma once

#include <string_view>
#include <utility>

#include "service/oracle/differences.h"

namespace fuzzd {

// The words that start the difference's text, such as "changes the quotes of", and its sort.
std::pair<std::string_view, Difference::Sort> CompareLiterals(std::string_view before,
                                                              std::string_view after);

}  // namespace fuzzd
