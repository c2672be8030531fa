// Judges the meaning of a text that the parser cannot read whole: the parser compares what it can
// read, and the normal form the statements that it cannot.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "service/oracle/toolkit.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

enum class Likeness : uint8_t {
  kSame,
  kDifferent,
  kLessReadable,  // The second has all that cannot be read of the first, and more.
  kUnknown,       // Other statements of the one cannot be read than of the other.
};

// Where no parser prints trees, the grammar and the normal form stand in for one.
Likeness CompareByParts(const Toolkit& tools, std::string_view one, std::string_view other);
// Formats only what can be read of an input. Returns the oracle that its output breaks, if any.
std::optional<Oracle> JudgeReadablePart(const Toolkit& tools, std::string_view input);

// Why some of a text's meaning cannot be checked by the parser that its language should have. Empty
// if all of it can.
std::string WhyUnvalidated(const Toolkit& tools, std::string_view text);

}  // namespace fuzzd
