// One YAML document as JSON, by YAML 1.2 and its core schema. It is built from libfyaml's
// events, so that nesting and aliases are refused before they cost anything.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "service/system/files.h"
#include "service/system/json.h"

namespace fuzzd {

struct Yaml {
  Json root;
  std::map<std::string, int> lines;  // Of the outermost keys.
  int second_document = 0;           // Its line, if there is one.

  // Throws with the file and line.
  static Yaml Parse(std::string_view text, const Path& file);
};

}  // namespace fuzzd
