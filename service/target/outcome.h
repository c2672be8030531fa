// What came of giving one input to a program.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "service/system/process.h"
#include "service/target/spec.h"

namespace fuzzd {

struct Outcome {
  enum class Kind : uint8_t { kOk, kRejected, kCrashed, kHung };

  Kind kind = Kind::kOk;
  std::string output;
  std::string message;        // Its standard error, if it failed.
  std::string ending;         // Such as "exit status 2".
  bool orderly = true;        // It chose to exit, and was neither killed nor stopped.
  bool rewrote_file = false;  // The file that it was given holds a result that it did not print.
  bool out_of_memory = false;

  Seconds cpu{};  // Known only for a run in a process of its own.

  bool ok() const { return kind == Kind::kOk; }
  static Outcome Of(Exit exit, const ErrorRules& rules);
};

using OutcomePtr = std::shared_ptr<const Outcome>;

// Whether standard error tells of a stack trace, a panic, an assertion or the like.
bool LooksLikeCrash(std::string_view message, const ErrorRules& rules);

}  // namespace fuzzd
