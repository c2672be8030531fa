// Whether an output is still the program that it should be, as far as tokens and trees can tell.
#pragma once

#include <optional>

#include "generators/syntax/tree.h"
#include "service/oracle/verdict.h"
#include "service/target/target.h"

namespace fuzzd {

struct MeaningDoubt {
  bool has_new_errors = false;
  Spot spot;
  Strings changes;      // The texts of the differences.
  std::string excerpt;  // The output's line at the difference.
};

// Both trees come from Language::Scan. Empty if they agree in the target's normal form.
std::optional<MeaningDoubt> CompareMeaning(const TargetLanguage& lang, const Tree& output,
                                           const Tree& reference);

}  // namespace fuzzd
