// Where things are in the JSON that a parser prints. docs/conformance.md explains each key.
#pragma once

#include <string>

#include "generators/base/table.h"

namespace fuzzd {

struct TreeRules {
  // JSON pointers.
  std::string pages;
  std::string children;
  std::string diagnostics;
  std::string code;
  std::string level;
  Strings ignored_keys;

  static TreeRules Read(const Table& table);
};

}  // namespace fuzzd
