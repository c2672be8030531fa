#include "service/target/launchers.h"

#include <algorithm>
#include <span>

#include "generators/base/error.h"
#include "service/system/environment.h"
#include "service/system/tracer.h"
#include "service/target/arguments.h"
#include "service/target/command.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr Limits kToBuild{
    .time = Seconds(3600), .memory = UINT64_MAX, .output = uint64_t{16} << 30};

std::string BaseName(const std::string& word) { return Path(word).filename(); }

bool IsShell(const std::string& word) {
  static const Regex kShell("(^|/)(ba|da|k|z)?sh$");
  return kShell.Finds(word);
}

// Whether it is still the launcher at work, perhaps as a script or through a shell.
bool IsLaunching(const Execution& execution) {
  static const Regex kLauncher(
      R"((^|/)(cargo|rustup|npx|npm|pnpm|yarn|bunx|uvx?|poetry|pipx|cabal|stack|bundle)(-cli)?(\.c?js)?$)");
  const Strings& argv = execution.argv;
  const auto front = std::span(argv).first(std::min<size_t>(argv.size(), 3));
  return std::ranges::any_of(front, [](const auto& word) { return kLauncher.Finds(word); });
}

// As a person would type it: a script by its own name, and not by its interpreter's.
Strings AsCommand(Execution execution) {
  Strings& argv = execution.argv;
  for (size_t i = 1; i < std::min<size_t>(argv.size(), 3); ++i) {
    const bool is_script =
        Path(argv[i]).is_absolute() && FindExecutable(argv[i]) && !ReadInterpreter(argv[i]).empty();
    if (is_script) return {argv.begin() + static_cast<ptrdiff_t>(i), argv.end()};
  }
  if (!Path(argv[0]).is_absolute()) argv[0] = execution.program;
  return argv;
}

Strings RealCommand(const Strings& argv, const Path& folder, const Path& input, const Stop& stop) {
  const std::optional<Path> launcher = FindExecutable(argv[0]);
  if (!launcher) Fail("cannot find {} on PATH", argv[0]);
  const Invocation invocation{*launcher, argv, {}, {std::string(kEveryVariable)}};
  // It may have to build first, which is slow to watch.
  const Exit exit = RunProcess(invocation, ReadFile(input), kToBuild, stop, folder);
  if (!exit.ok()) {
    Fail("{} fails on a small program in {} ({}): {}", ShellQuote(argv), folder.string(),
         exit.Describe(), Trim(exit.err));
  }
  const std::vector<Execution> chain =
      TraceProcess(invocation, input, kToBuild, stop, folder).to_reader;
  auto real = std::find_if(chain.rbegin(), chain.rend(), IsLaunching).base();
  while (real != chain.end() && real->argv.size() > 1 && IsShell(real->argv[0]) &&
         real->argv[1] == "-c")
    ++real;
  if (real == chain.end() || real->argv.empty())
    Fail("cannot tell which program {} starts; give that program's own path", ShellQuote(argv));
  return AsCommand(*real);
}

// The programs that a shell's line starts, as in "a | b".
std::string NameOfLine(const std::string& line) {
  static const Regex kSeparators("[|;&\n]+");
  static const Regex kQuotes(R"(["'])");
  Strings names;
  for (const std::string& part : Split(kSeparators.Replace(kQuotes.Replace(line, ""), "|"), '|')) {
    Strings words = Split(Trim(part), ' ');
    std::erase(words, "");
    if (!words.empty() && words[0] != "cd") names.push_back(NameOfCommand(words));
  }
  return names.empty() ? "sh" : Join(names, "+");
}

}  // namespace

bool NeedsProjectFolder(const Strings& command) {
  static const Regex kStart(
      R"(^(npx|bunx|uvx|yarn|pnpm) |^(cargo|npm|uv|poetry|pipx|cabal|stack|bundle) ((-|\+)\S+ )*(run|r|exec) )");
  return !command.empty() && kStart.Finds(BaseName(command[0]) + " " +
                                          Join({command.begin() + 1, command.end()}, " ") + " ");
}

TargetSpec WithRealProgram(const TargetSpec& spec, const Stop& stop) {
  const Strings& command = spec.tool.command;
  if (!NeedsProjectFolder(command)) return spec;
  const Language& language = LoadLanguage(spec.languages[0]);
  const Scratch scratch;
  const Path input = scratch.path() / FileNameFor(spec, language);
  WriteFile(input, SampleOf(language));
  Strings argv = Filled(InsertArguments(command, spec.args), "{file}", input.filename().native());
  argv = Filled(std::move(argv), kPathPlaceholder, input.native());
  Strings real = RealCommand(argv, Absolute(spec.source.String("launch_folder", ".")), input, stop);

  // What the launcher hands on ends both lists. What comes before it is exchanged in each command.
  const auto [own_end, real_end] =
      std::mismatch(argv.rbegin(), argv.rend() - 1, real.rbegin(), real.rend() - 1);
  real.erase(real_end.base(), real.end());
  const Strings own(
      argv.begin(),
      std::mismatch(argv.begin(), own_end.base(), command.begin(), command.end()).first);
  std::string toml = fmt::format("exe = {}\nlaunch_folder = ''\n", ToTomlString(real[0]));
  for (const char* key :
       {"command", "batch", "worker", "version", "ast", "dump", "trace", "audit"}) {
    Strings words = spec.source.List(key);
    if (words.size() < own.size() || !std::equal(own.begin() + 1, own.end(), words.begin() + 1) ||
        (words[0] != "{exe}" && words[0] != command[0]))
      continue;
    words.erase(words.begin(), words.begin() + std::ssize(own));
    words.insert(words.begin(), real.begin(), real.end());
    if (std::string_view(key) != "command") words[0] = "{exe}";
    toml += fmt::format("{} = {}\n", key, ToTomlList(words));
  }
  return spec.With(toml);
}

std::string NameOfCommand(const Strings& command) {
  static const Regex kFront("^(env|exec|nice|ionice|nohup|timeout|stdbuf|taskset|time|command)$");
  static const Regex kOwnWord(R"(^(-|\w+=|[\d.,-]+[smh]?$))");
  static const Regex kInterpreter(
      R"(^(python|pypy|node|nodejs|bun|deno|java|dotnet|ruby|perl|php|lua|Rscript|(ba|da|k|z)?sh)[\d.]*$)");
  auto word = command.begin();
  while (kFront.Finds(BaseName(*word))) {
    auto next = word + 1;
    while (next != command.end() && kOwnWord.Finds(*next))
      next += *next == "-u" && next + 1 != command.end() ? 2 : 1;
    if (next == command.end()) break;
    word = next;
  }
  if (!kInterpreter.Finds(BaseName(*word))) return BaseName(*word);
  for (auto next = word + 1; next != command.end(); ++next) {
    const bool has_value = next + 1 != command.end();
    if (IsShell(*word) && has_value && next->starts_with('-') && next->ends_with('c'))
      return NameOfLine(next[1]);
    if (*next == "-m" && has_value) return next[1];
    if (IsFile(*next)) return BaseName(*next);
  }
  return BaseName(*word);
}

}  // namespace fuzzd
