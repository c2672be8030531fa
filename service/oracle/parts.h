// Texts that the parser cannot read whole, perhaps as it is older than the formatter. The parser
// compares what it can read, and the normal form the statements that it cannot.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "service/oracle/judge.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

enum class Likeness : uint8_t {
  kSame,
  kDifferent,
  kLessReadable,  // The second has all that cannot be read of the first, and more.
  kUnknown,       // Other statements of the one cannot be read than of the other.
};

// Where no parser prints trees, the grammar and the normal form stand in for one.
Likeness CompareByParts(const Judge& judge, std::string_view one, std::string_view other);
// Formats only what can be read of an input. Returns the oracle that its output breaks, if any.
std::optional<Oracle> JudgeReadablePart(const Judge& judge, std::string_view input);

// Why some of a text's meaning cannot be checked by the parser that its language should have. Empty
// if all of it can.
std::string WhyUnvalidated(const Judge& judge, std::string_view text);

// Whether the parser's complaint about a text is the one that it has about a sample of syntax that
// the target formats. Says once that the parser is too old.
bool IsBeyondTheParser(const Judge& judge, std::string_view text, const Outcome& complaint);

}  // namespace fuzzd
