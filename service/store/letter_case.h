// Compares texts without regard to case, in any script.
#pragma once

#include <string>

namespace fuzzd {

// SQL has it as fold_case. Text that is not UTF-8 stays as it is.
std::string FoldCase(const std::string& text);

}  // namespace fuzzd
