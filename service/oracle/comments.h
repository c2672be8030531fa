// Follows comments from an input to its output by their words, as formatters may trim, re-indent,
// reflow, merge and move them.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "generators/syntax/tree.h"
#include "service/oracle/verdict.h"
#include "service/target/target.h"

namespace fuzzd {

struct CommentDamage {
  struct Word {
    int change = 0;  // How many more times it is in the output.
    Spot spot;
  };
  struct Swap {
    std::string first;
    std::string second;
    Spot spot;
  };

  std::map<std::string, Word> words;
  std::vector<Swap> swaps;
};

// The quick test: both hold the same words in the same order.
bool SameCommentWords(std::string_view input, std::span<const Span> comments, const Tree& output);
CommentDamage FindCommentDamage(const TargetLanguage& lang, const Tree& input, const Tree& output);

// Adds a violation for each kind of damage that goes beyond the excused.
void AddCommentViolations(const CommentDamage& damage, const CommentDamage& excused,
                          std::vector<Violation>& violations);

}  // namespace fuzzd
