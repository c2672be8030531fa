// Holds a parser's answer to what a fixture expects of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/conformance/trial.h"
#include "service/system/json.h"

namespace fuzzd {

struct ExpectedDiagnostic {
  Json code;
  Json level;  // Null for any.
};

struct ExpectedTree {
  std::optional<Json> tree;
  bool is_all_pages = false;  // Or else the first page's children.
  std::vector<ExpectedDiagnostic> diagnostics;
  int tree_line = 0;
  int diagnostics_line = 0;
};

// `when` opens each message.
void CheckTree(FixtureTrial& trial, const ExpectedTree& expected, const std::string& output,
               const std::string& when);

}  // namespace fuzzd
