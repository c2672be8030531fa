// Turns the command templates of targets and profiles into something that can be run.
#pragma once

#include <optional>
#include <string>

#include <memory>
#include "generators/syntax/language.h"
#include "service/system/process.h"
#include "service/target/pin.h"
#include "service/target/spec.h"

namespace fuzzd {

// Stands for a file that holds the input, for programs that cannot read standard input.
inline constexpr std::string_view kPathPlaceholder = "{path}";

// The words after it in a worker's command are sent to it in a request.
inline constexpr std::string_view kRequestPlaceholder = "{request}";

class WorkerPool;

struct Placeholders {
  const TargetSpec* spec = nullptr;  // Null for a command that is not part of a target.
  const Pin* pin = nullptr;
  std::string file;                     // The name that the input goes by.
  bool with_args = false;               // Add the target's arguments even if there is no "{args}".
  Strings more_args;                    // They follow the target's, and win over them.
  Strings target;                       // The target's command line, for a parser.
  std::string syntax;                   // The ids of the samples of syntax that it formats.
  std::shared_ptr<WorkerPool> workers;  // Null for a program that shares none.
};

// Fills in {exe}, {interpreter}, {args}, {file}, {share}, {target}, {formatter} and {syntax}, and
// swaps pinned files for their kept copies. Empty if the template is, or if it needs an interpreter
// that the executable does not have. Throws NotFound if its program is not installed.
std::optional<Invocation> Expand(const Strings& argv, const Placeholders& values);

// What "{file}" stands for.
std::string FileNameFor(const TargetSpec& spec, const Language& language);

// The target's own command as a template, with "{exe}" first.
Strings MainCommand(const TargetSpec& spec);

}  // namespace fuzzd
