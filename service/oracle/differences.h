// What a formatter has changed in a program, as differences of two trees. Their texts hold nothing
// of the program's names, so they tell one bug from another, and a profile can allow them.
#pragma once

#include <string>
#include <vector>

#include "generators/syntax/profile.h"
#include "generators/syntax/tree.h"

namespace fuzzd {

struct Difference {
  enum class Sort : uint8_t {
    kLayout,     // Within a token, and no part of its value.
    kSeparator,  // A ';', or a ',' that ends a list.
    kBrackets,   // A pair around something, or a keyword in an empty pair.
    kSpelling,   // Of a literal that keeps its value.
    kOrder,
    kSigns,  // Other punctuation is added, or quotes change where they may matter.
    kOther,
  };

  Sort sort = Sort::kOther;
  std::string text;  // Such as "adds `,` before `)` in `arguments`".
  std::string head;  // The start of the text that says what happens, and not where.
  Span in_input;     // Of a move, all of its list that has moved.
  ByteOffset in_output = 0;
};

// Those between the normal forms that the rewrites do not allow.
std::vector<Difference> DifferencesBetween(const Tree& input, const Tree& output,
                                           const Rewrites& rewrites);

// An entry of `allow` for all the differences with this head.
std::string RuleForHead(const std::string& head);

}  // namespace fuzzd
