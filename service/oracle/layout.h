// Compares two layouts of one program: where they differ, and in what way.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generators/syntax/tree.h"
#include "service/oracle/layout_symptom.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

// Measures a position as the number of letters of code before it. Comments, whitespace and
// punctuation do not count, so a place measures about the same in an input and in its outputs.
class CodeRuler {
 public:
  explicit CodeRuler(const Tree& tree);
  ByteOffset At(ByteOffset offset) const;

 private:
  std::vector<ByteOffset> token_ends_;
  std::vector<ByteOffset> letters_;  // Before each token, and after the last.
};

struct LayoutChange {
  Spot spot;
  LayoutSymptom symptom;
  std::string new_lines;
};

// The changes from the tree's text to `after`, except those that touch an excused spot.
std::vector<LayoutChange> CompareLayouts(const Tree& before, std::string_view after,
                                         const std::vector<Spot>& excused);
std::vector<Spot> SpotsOf(const std::vector<LayoutChange>& changes);
// The lines around an offset.
Spot SpotAt(const Tree& tree, ByteOffset offset);

}  // namespace fuzzd
