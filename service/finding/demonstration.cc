#include "service/finding/demonstration.h"

#include "service/system/git.h"
#include "service/target/command.h"

namespace fuzzd {
namespace {

constexpr size_t kLongInput = 600;
constexpr int kFlakyAttempts = 20;

std::string ShellCommand(const Target& target, const TargetLanguage& lang) {
  Strings argv = target.PlainCommand(lang);
  const std::string name = Path(argv[0]).filename();
  if (FindExecutable(name) == argv[0] && !HasText(argv[0], "node_modules")) argv[0] = name;
  std::string command = ShellQuote(argv);
  if (!HasText(Join(target.spec().tool.command, " "), kPathPlaceholder)) return command;
  if (target.spec().in_place) command += " >&2 && cat " + lang.PlainProgram().file_name;
  return fmt::format(R"sh((cd "$(mktemp -d)" && cat >{} && {}))sh", lang.PlainProgram().file_name,
                     command);
}

void AddInstruments(Judges& judges, Judge& judge, Demonstration& shown) {
  const Outcome& first = *shown.verdict.first;
  const Strings& unchecked = judge.target.spec().unchecked_args;
  Strings args = shown.args;
  args.insert(args.end(), unchecked.begin(), unchecked.end());
  if (shown.verdict.refusal) {
    shown.unchecked_output = first.output;
    shown.checked_command =
        std::exchange(shown.command, ShellCommand(*judge.target.Under(args), judge.lang));
  } else if (!first.ok() && first.orderly && !unchecked.empty()) {
    const OutcomePtr outcome = judges
                                   .For(shown.language, args)

                                   .formatter->AskOne(shown.input.input, {.alone = true});
    if (outcome->ok()) shown.unchecked_output = outcome->output;
  }
  if (!judge.dump) return;
  for (const std::string* text : {&std::as_const(shown).input.input, &first.output}) {
    if (text == &first.output && !first.ok()) break;
    const OutcomePtr dump = judge.dump->AskOne(*text);
    shown.dumps.push_back(dump->ok() ? dump->output : dump->message);
  }
}

}  // namespace

std::optional<Demonstration::Contrast> Demonstration::contrast() const {
  if (!verdict.first || !verdict.first->ok() || input.relation->is_timed) return std::nullopt;
  const std::string_view output = verdict.first->output;
  const std::optional<Oracle> oracle = violation ? std::optional(violation->oracle) : std::nullopt;
  if (input.relation->form == Relation::Form::kFolder)
    return Contrast{"expected folder", verdict.of_twin->output, "folder after the run", output};
  if (oracle == Oracle::kNonIdempotent && verdict.second)
    return Contrast{"first pass", output, "second pass", verdict.second->output};
  if (oracle == Oracle::kDrift)
    return Contrast{"reference's output", verdict.of_reference->output, "first pass", output};
  // The twin has no comment to show what became of one.
  const bool is_of_comments = oracle >= Oracle::kCommentLost && oracle <= Oracle::kCommentReordered;
  if (verdict.of_twin && verdict.of_twin->ok() && !is_of_comments)
    return Contrast{"twin's output", verdict.of_twin->output, "first pass", output};
  return Contrast{"input", input.input, "first pass", output};
}

bool Demonstration::is_long() const {
  return input.input.size() > kLongInput && own_commands.empty();
}

Demonstration Demonstrate(Judges& judges, const std::string& language, const Strings& args,
                          const Case& input, std::optional<Oracle> oracle) {
  Judge& judge = judges.For(language, args);
  const Target& target = judge.target;
  JudgeOptions options = OptionsFor(oracle.value_or(Oracle::kCrash));
  options.ask.alone = true;
  options.iterate = true;
  Demonstration shown{.target = target.spec().name,
                      .pin = target.pin().hash,
                      .version = target.pin().version,
                      .is_kept_copy = target.pin().is_kept_copy(),
                      .language = language,
                      .file_name = judge.lang.language().FileName(),
                      .args = args,
                      .command = ShellCommand(target, judge.lang),
                      .input = input,
                      .verdict = judge.RunOne(input, options)};
  if (const Target* reference = target.reference())
    shown.reference_command = ShellCommand(*reference, judge.lang);
  if (target.spec().parser) shown.verdict.second = nullptr;
  const Verdict& verdict = shown.verdict;
  if (!verdict.violations.empty()) {
    const Violation* wanted = oracle ? verdict.Find(*oracle) : nullptr;
    shown.violation = wanted != nullptr ? *wanted : verdict.violations[0];
  }
  shown.presence =
      PresenceIn(verdict, oracle.value_or(shown.violation.value_or(Violation()).oracle));
  if (input.relation->commands != nullptr) {
    shown.own_commands = input.relation->commands(judge, input);
  } else if (verdict.first && !input.relation->is_timed) {
    AddInstruments(judges, judge, shown);
  }
  return shown;
}

namespace {

Demonstration DemonstrateOwn(Judges& judges, const Reproduction& reproduction) {
  const std::optional<Finding>& finding = reproduction.finding;
  const auto show = [&](const std::string& language, const Strings& args, const Case& input) {
    for (int attempt = 1;; ++attempt) {
      Demonstration shown = Demonstrate(judges, language, args, input,
                                        finding ? std::optional(finding->oracle) : std::nullopt);
      shown.label = reproduction.label;
      shown.growth = reproduction.growth;
      if (shown.presence != Presence::kGone || !finding || !finding->flaky_rate ||
          attempt == kFlakyAttempts)
        return shown;
    }
  };
  if (!finding || !reproduction.by_id || !finding->shrunk)
    return show(reproduction.language, reproduction.args, reproduction.input);
  Demonstration shrunk = show(finding->language, finding->args, finding->minimal);
  if (shrunk.presence == Presence::kPresent || !finding->original) return shrunk;
  Demonstration original = show(reproduction.language, reproduction.args, reproduction.input);
  return original.presence > shrunk.presence ? original : shrunk;
}

}  // namespace

Demonstration Demonstrate(Judges& judges, const Reproduction& reproduction) {
  Demonstration shown = DemonstrateOwn(judges, reproduction);
  for (const Reproduction& member : reproduction.merged) {
    if (shown.presence == Presence::kPresent) break;
    if (!CanJudge(judges.target(), member.language, member.finding.value_or(Finding()).oracle))
      continue;
    Demonstration other = DemonstrateOwn(judges, member);
    if (other.presence > shown.presence) shown = std::move(other);
  }
  return shown;
}

std::string Demonstration::Diff() const {
  const std::optional<Contrast> both = contrast();
  return both ? UnifiedDiff(both->before, both->after) : "";
}

}  // namespace fuzzd
