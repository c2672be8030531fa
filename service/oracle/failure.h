// Turns a failed run into a violation whose detail is the same wherever the bug strikes.
#pragma once

#include "service/oracle/verdict.h"
#include "service/target/outcome.h"

namespace fuzzd {

// The detail is the error's headline without numbers, paths and quoted source, followed by the top
// frames of its stack if it has one.
Violation ViolationOf(const Outcome& failed, const ErrorRules& rules);

// The innermost function of a sanitizer's report that is the target's own. Where that is the entry
// point, into which anything may have been inlined, its file and line.
std::string InnermostFrame(std::string_view report);

// For an input that can have a pattern. Many bugs may end in one message, so that names the cause
// only along with where it came from. A type that it quotes counts, if that is the target's own
// word.
Violation ViolationOfProgram(std::string_view input, const Outcome& failed,
                             const ErrorRules& rules);

}  // namespace fuzzd
