#include "service/conformance/trial.h"

#include <cstdlib>

#include "service/conformance/case_language.h"
#include "service/system/terminal.h"

namespace fuzzd {
namespace {

constexpr size_t kMessageWidth = 300;

bool IsUnderCi() {
  const char* value = std::getenv("CI");
  return value != nullptr && !Contains(Strings{"", "0", "false"}, Lower(value));
}

// For differences that a diff hides.
std::string Hint(std::string_view expected, std::string_view actual) {
  const std::string plain = WithPlainEncoding(expected);
  if (plain == WithPlainEncoding(actual))
    return ", only in line ends or a byte-order mark; see .gitattributes, and for pairs "
           "`exact_bytes`";
  if (plain + "\n" == actual) return ", which lacks the final newline";
  static const Regex kEndBlanks(R"((?m)[ \t]+$|\n+\z)");
  return kEndBlanks.Replace(plain, "") == kEndBlanks.Replace(std::string(actual), "")
             ? ", only in blanks at the end of lines or of the text"
             : "";
}

}  // namespace

std::string DescribeFailure(const std::string& ending, std::string_view words) {
  return Trim(words).empty() ? ending : ending + ": " + OneLine(Trim(words), kMessageWidth);
}

std::string DescribeFailure(const Outcome& outcome) {
  return DescribeFailure(outcome.ending, outcome.message);
}

std::string DescribeFailure(const Exit& exit) {
  return DescribeFailure(exit.Describe(),
                         WithoutTerminalCodes(exit.err.empty() ? exit.out : exit.err));
}

ToolAnswer AskTool(const Suite& suite, const std::string& name, std::string_view input,
                   std::string_view output, const std::string& extension, const Stop& stop) {
  const SuiteTool& tool = suite.tools.at(name);
  const std::optional<Path> program = FindExecutable(tool.command[0]);
  if (!program) {
    const bool may_skip = tool.optional && !IsUnderCi();
    return {.absence =
                fmt::format("the tool {} needs {}, which is not installed{}", name, tool.command[0],
                            may_skip || !tool.optional ? "" : "; CI skips nothing"),
            .may_skip = may_skip};
  }
  const Scratch scratch;
  Invocation invocation{*program, tool.command, {}, tool.pass_env};
  for (const auto& [word, text] : {std::pair("input", input), std::pair("output", output)}) {
    const Path file = scratch.path() / (word + extension);
    WriteFile(file, text);
    for (std::string& arg : invocation.argv)
      arg = ReplaceAll(arg, fmt::format("{{{}}}", word), file.native());
  }
  return {
      RunProcess(invocation, output, {.time = tool.timeout}, stop, Absolute(suite.folder() / "."))};
}

FixtureTrial::FixtureTrial(const Suite& suite, const Fixture& fixture, Judges* judges, bool blesses,
                           const Stop& stop)
    : suite_(suite),
      fixture_(fixture),
      judges_(judges),
      blesses_(blesses && !fixture.expects_failure),
      stop_(stop),
      input_(fixture.input.value_or(FixtureInput())),
      lang_(fixture.input ? FindLanguage(judges->target(), input_.language) : nullptr),
      line_(fixture.place.line) {}

Strings FixtureTrial::ArgsFor(const Choice& options) const {
  const TargetSpec& spec = judges_->target().spec();
  return spec.options.WithAnyValue().Apply(options, spec.args);
}

Judge& FixtureTrial::JudgeFor(const Choice& options) {
  judges_->Trim();
  return judges_->For(lang().language().name(), ArgsFor(options));
}

Exit FixtureTrial::RunCommand(const Choice& options, const Strings& args) {
  Strings all = ArgsFor(options);
  all.insert(all.end(), args.begin(), args.end());
  const std::shared_ptr<const Target> target = judges_->target().Under(all);
  const Program program = FindLanguage(*target, input_.language)->PlainProgram();
  return RunRaw(program, input(), 2 * program.limits.time, stop_);
}

std::optional<std::string> FixtureTrial::Ask(const std::string& check, const std::string& tool,
                                             std::string_view output) {
  const std::string extension = Path(lang().FileName()).extension();
  ToolAnswer answer = AskTool(suite_, tool, input(), output, extension, stop_);
  if (answer.exit && answer.exit->ok()) return std::move(answer.exit->out);
  if (answer.may_skip) {
    result_.skip_reason = answer.absence;
  } else if (!answer.exit) {
    FailSetup(check, answer.absence);
  } else {
    Fail(check, fmt::format("the tool {} says no, with {}", tool, DescribeFailure(*answer.exit)));
  }
  return std::nullopt;
}

void FixtureTrial::CheckInvariants(std::string_view output) {
  for (const std::string& tool : suite_.invariants) Ask("invariant", tool, output);
}

void FixtureTrial::Fail(std::string check, std::string message, std::optional<Mismatch> mismatch) {
  result_.failures.push_back({std::move(check), std::move(message), line_, std::move(mismatch)});
}

void FixtureTrial::FailSetup(std::string check, std::string message) {
  Fail(std::move(check), std::move(message));
  result_.failures.back().blames_setup = true;
}

bool FixtureTrial::Compare(const std::string& check, const Location& place,
                           const std::optional<std::string>& expected, const std::string& actual) {
  if (expected == actual) return false;
  Fail(check,
       expected ? fmt::format("the output differs from {}{}",
                              place.line == 0 ? place.file.filename().string() : "the expectation",
                              Hint(*expected, actual))
                : fmt::format("there is no {}; --bless writes it", place.file.string()),
       Mismatch{expected.value_or(""), actual, lang().locator()});
  if (!blesses_) return false;
  // A wrong command is far more likely than a right answer of nothing.
  if (Trim(actual).empty() && !Trim(expected.value_or(input())).empty() && !Trim(input()).empty()) {
    Fail("bless",
         "the target prints nothing; if that is right, make the expectation empty by hand");
    return false;
  }
  result_.mended.push_back(std::move(result_.failures.back()));
  result_.failures.pop_back();
  result_.blessings.push_back({place, actual});
  return true;
}

}  // namespace fuzzd
