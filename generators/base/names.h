// The names by which enumerators are stored and shown. Beside the enum, declare
//   inline constexpr std::array kColourNames = {"red", "green"};
//   constexpr EnumNames NamesOf(Colour /*any*/) { return {"colour", kColourNames}; }
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "generators/base/error.h"
#include "generators/base/text.h"

namespace fuzzd {

struct EnumNames {
  std::string_view noun;
  std::span<const char* const> names;  // In the order of the enumerators.
};

template <typename Enum>
concept NamedEnum = requires(Enum value) { NamesOf(value); };

std::string_view NameOf(NamedEnum auto value) {
  return NamesOf(value).names[static_cast<size_t>(value)];
}

template <NamedEnum Enum>
Strings AllNames() {
  return {NamesOf(Enum()).names.begin(), NamesOf(Enum()).names.end()};
}

// Throws, listing the names, for one that is unknown.
template <NamedEnum Enum>
Enum ParseName(std::string_view name) {
  const auto [noun, names] = NamesOf(Enum());
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end())
    Fail("there is no {} '{}'; expected one of {}", noun, name, Join(AllNames<Enum>(), ", "));
  return static_cast<Enum>(found - names.begin());
}

}  // namespace fuzzd
