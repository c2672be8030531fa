// Code that a target has been told to leave as it is written.
#pragma once

#include <optional>

#include "service/oracle/verdict.h"
#include "service/target/target.h"

namespace fuzzd {

// What the input's directives keep. Only those on and between whole statements count, as targets
// differ in what they make of others.
std::vector<Span> SpansKeptByDirectives(const TargetLanguage& lang, const Tree& input);

// The statements that a range does not reach.
std::vector<Span> SpansOutsideRange(const TargetLanguage& lang, const Tree& input, Span range);

// Code within a block may be indented anew.
std::optional<Violation> CheckKept(const Tree& input, const std::vector<Span>& kept,
                                   std::string_view output);

}  // namespace fuzzd
