#include "service/target/command.h"

#include "generators/base/error.h"
#include "service/target/arguments.h"

namespace fuzzd {
namespace {

bool HasInterpreter(const Placeholders& values) {
  return values.pin != nullptr && !values.pin->interpreter.empty() &&
         Path(values.pin->interpreter[0])
             .filename()
             .native()
             .starts_with(values.spec->pin.interpreter);
}

}  // namespace

std::optional<Invocation> Expand(const Strings& argv, const Placeholders& values) {
  if (argv.empty() || (argv[0] == "{interpreter}" && !HasInterpreter(values))) return std::nullopt;
  const Pin* pin = values.pin;
  const bool with_args = values.spec != nullptr && (values.with_args || Contains(argv, "{args}"));
  Invocation invocation;
  Strings args = with_args ? values.spec->args : Strings();
  args.emplace_back("{args}");
  args = InsertArguments(args, values.more_args);
  for (std::string word : with_args ? InsertArguments(argv, args) : argv) {
    word = ReplaceAll(ReplaceAll(word, "{file}", values.file), "{share}", ShareDir().native());
    if (word == "{target}") {
      invocation.argv.insert(invocation.argv.end(), values.target.begin(), values.target.end());
    } else if (word == "{formatter}") {
      if (!values.target.empty()) invocation.argv.push_back(values.target[0]);
    } else if (word == "{syntax}") {
      invocation.argv.push_back(values.syntax);
    } else if (pin == nullptr) {
      invocation.argv.push_back(word);
    } else if (word == "{interpreter}") {
      invocation.argv.insert(invocation.argv.end(), pin->interpreter.begin(),
                             pin->interpreter.end());
    } else if (word == "{exe}") {
      invocation.argv.push_back(pin->Locate(pin->files[0].name));
    } else {
      invocation.argv.push_back(pin->Relocate(word));
    }
  }
  const std::optional<Path> program = FindExecutable(invocation.argv[0]);
  if (!program) Fail<NotFound>("cannot find {}", invocation.argv[0]);
  invocation.program = *program;
  if (values.spec != nullptr) invocation.passed = values.spec->pass_env;
  if (pin != nullptr) {
    invocation.environment = pin->Environment(values.spec->pin);
    // Multi-call programs and Python's environments go by the name that they were called under.
    if (argv[0] == "{exe}") invocation.argv[0] = pin->files[0].name;
  }
  return invocation;
}

std::string FileNameFor(const TargetSpec& spec, const Language& language) {
  return spec.source.Child("file_names").String(language.name(), language.FileName());
}

Strings MainCommand(const TargetSpec& spec) {
  Strings argv = spec.tool.command;
  argv[0] = "{exe}";
  return argv;
}

}  // namespace fuzzd
