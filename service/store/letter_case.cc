#include "service/store/letter_case.h"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace fuzzd {

std::string FoldCase(const std::string& text) {
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> folded(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return folded ? reinterpret_cast<const char*>(folded.get()) : text;
}

}  // namespace fuzzd
