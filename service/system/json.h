// JSON values. The library is slow to compile, so few headers include this one.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace fuzzd {

using Json = nlohmann::ordered_json;

// With a final newline. Bytes that are not UTF-8 become U+FFFD.
std::string Dump(const Json& json);
// On one line, and cut short, for a message.
std::string Brief(const Json& json);

// For what other programs print. Throws, with the cause, if it is no JSON or is nested too deeply
// to be walked by recursion.
Json ParseJson(std::string_view text);
// The value at a JSON pointer, or null.
const Json* FindPointer(const Json& json, const std::string& pointer);

template <typename T>
Json OrNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

inline Json UnlessEmpty(const std::string& text) { return text.empty() ? Json() : Json(text); }

}  // namespace fuzzd
