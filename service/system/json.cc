#include "service/system/json.h"

#include "generators/base/error.h"
#include "generators/base/text.h"

namespace fuzzd {
namespace {

constexpr int kMaxDepth = 2000;

// Before parsing, as the library copies whole subtrees, by recursion, while an object grows.
void CheckDepth(std::string_view text) {
  int depth = 0;
  bool quoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\') ++at;
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (c == ']' || c == '}') --depth;
    if ((c == '[' || c == '{') && ++depth > kMaxDepth)
      Fail("it is nested more than {} deep", kMaxDepth);
  }
}

}  // namespace

std::string Dump(const Json& json) {
  // The library escapes the controls below the space. Printable writes those above 0x7F as JSON
  // does.
  const std::string text = json.dump(2, ' ', false, Json::error_handler_t::replace);
  return Printable(ReplaceAll(text, "\x7f", "\\u007f")) + "\n";
}

std::string Brief(const Json& json) {
  return OneLine(json.dump(-1, ' ', false, Json::error_handler_t::replace), 120);
}

Json ParseJson(std::string_view text) {
  CheckDepth(text);
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    Fail("{}", OneLine(cause.substr(cause.find("] ") + 2), 200));
  }
}

const Json* FindPointer(const Json& json, const std::string& pointer) {
  try {
    return &json.at(Json::json_pointer(pointer));
  } catch (const Json::exception&) {
    return nullptr;
  }
}

}  // namespace fuzzd
