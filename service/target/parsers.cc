#include "service/target/parsers.h"

#include "generators/base/error.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

std::string KnownSyntax(const Validator& validator, const Program& formatter, const Stop& stop) {
  if (!Contains(validator.Words(), "{syntax}")) return "";
  std::vector<std::string_view> samples;
  samples.reserve(validator.syntax.size());
  for (const SyntaxSample& syntax : validator.syntax) samples.push_back(syntax.sample);
  const std::vector<Outcome> outcomes =
      MakeDriver(formatter.driver, formatter, stop)->Run(samples, kTrialTime);
  Strings ids;
  for (size_t i = 0; i < outcomes.size(); ++i) {
    if (outcomes[i].kind != Outcome::Kind::kRejected) ids.push_back(validator.syntax[i].id);
  }
  return Join(ids, ",");
}

}  // namespace

Parsers FindParsers(const Language& language, std::string_view sample, const Program& formatter,
                    const Placeholders& of_target, const Parsers* like, const Stop& stop) {
  if (like != nullptr && !like->trouble.empty() && !like->validator) return *like;
  const TargetSpec& spec = *of_target.spec;
  Parsers parsers{.known_syntax = like != nullptr ? like->known_syntax : ""};
  const auto tried = [&](const Validator& validator, const Tool& tool, Placeholders values) {
    if (formatter.command) {
      values.target = formatter.command->argv;
      // A toolchain lies beside the installed executable, and not beside its kept copy.
      values.target[0] = of_target.pin->files[0].path;
    }
    if (like == nullptr && parsers.known_syntax.empty())
      parsers.known_syntax = KnownSyntax(validator, formatter, stop);
    values.syntax = parsers.known_syntax;
    Program program = MakeProgram(tool, values, spec.memory_mb);
    if (like != nullptr && like->trouble.empty()) return program;
    const Outcome answer =
        MakeDriver(program.driver, program, stop)->Run({&sample, 1}, kTrialTime)[0];
    if (!answer.ok() && !language.profile().shrink.samples.empty())
      Fail("it rejects a sample: {}", OneLine(FirstLine(answer.message), 100));
    return program;
  };
  const auto adopt = [&](const Validator& validator, const Placeholders& values) {
    if (validator.tool.empty()) return;
    if (!validator.strict.empty()) parsers.strict = tried(validator, validator.strict, values);
    parsers.validator = tried(validator, validator.tool, values);
    parsers.validator_prints_tree = validator.prints_tree;
    parsers.syntax = validator.syntax;
  };
  const Validator& own = language.profile().validator;
  const Placeholders of_language{.file = language.FileName(), .workers = of_target.workers};
  if (!spec.validator) {
    parsers.trouble = TroubleWith([&] { adopt(own, of_language); });
  } else if (const auto trouble = TroubleWith([&] { adopt(*spec.validator, of_target); });
             !trouble.empty()) {
    Fail("the validate command of {}: {}", spec.name, trouble);
  } else if (parsers.validator && !parsers.validator_prints_tree && own.prints_tree) {
    parsers.trouble =
        TroubleWith([&] { parsers.tree_printer = tried(own, own.tool, of_language); });
  }
  if (!parsers.trouble.empty()) {
    LogOnce(
        fmt::format("warning: the {} parser is not usable ({}), so findings will not be validated",
                    language.name(), parsers.trouble));
  }
  return parsers;
}

}  // namespace fuzzd
