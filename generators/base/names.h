#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "generators/base/error.h"
#include "generators/base/text.h"

namespace fuzzd {

// The enumerator whose place in `names` holds `name`. Throws, listing them, if there is none.
template <typename Enum>
Enum ParseName(std::string_view noun, std::span<const std::string_view> names,
               std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    Fail("there is no {} '{}'; expected one of {}", noun, name,
         Join({names.begin(), names.end()}, ", "));
  }
  return static_cast<Enum>(found - names.begin());
}

}  // namespace fuzzd
