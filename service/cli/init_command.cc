#include "generators/base/error.h"
#include "service/cli/command_line.h"
#include "service/target/languages.h"
#include "service/target/launchers.h"

namespace fuzzd {
namespace {

constexpr std::string_view kSettings = R"(# fuzzd's settings. Paths are relative to this file.

# baseline = "fuzzd.baseline"  # The findings that are accepted for now.
# keep_pins = 5                # Builds of each target to keep in the state folder.
# shrink_percent = 35          # The share of a budget that shrinking may take from the sweep.
# half = "both"                # Probe files as "written", as "formatted", or "both".

)";

constexpr std::string_view kOptionalKeys =
    R"(# corpus = ["tests/fixtures"]   # Without it, the bundled seeds.
# args = ["--width=60"]         # Added to the command.
# pin_files = ["lib"]           # More files or folders that belong to a build.
# timeout = "5s"                # After this, a small input counts as a hang.
)";

constexpr std::string_view kCommandKeys =
    R"(# batch = ["{exe}", "--write"]  # Rewrites many files in place, which is many times faster.
# reads = ["blank", "join"]     # Whitespace that it reads on purpose.
# directives = [{ name = "ignore", text = "fmt-ignore" }]
)";

constexpr std::string_view kLanes = R"(
# Lanes share the time by weight. With weight 0, a lane runs only if --lane names it.
# [lane.pairs]
# weight = 2
# cap = 400  # Pairs for each declaration; 0 for all.
# [lane.random]
# size = 150        # Tokens in a module.
# vary = ["width"]  # The target's options to vary, or "all".

# Tags findings whose signature, context or reproduction matches.
# [[tag]]
# name = "upstream"
# match = "decorator"
)";

std::string TargetSection(const TargetChoice& choice) {
  if (choice.command.empty()) {
    const std::string preset = choice.name.empty() ? "clang-format" : choice.name;
    if (!FindPreset(preset))
      Fail("there is no preset '{}'; give one of {}, or a command after --", preset,
           Join(PresetNames(), ", "));
    const std::string exe = choice.exe.empty() ? "# exe = \"build/" + preset + "\""
                                               : "exe = " + ToTomlString(choice.exe);
    return fmt::format("[target.{0}]\npreset = \"{0}\"  # One of {1}.\n{2}\n{3}", preset,
                       Join(PresetNames(), ", "), exe, kOptionalKeys);
  }
  if (choice.languages.empty())
    Fail("a command after -- needs --language: one of {}", Join(BundledLanguages(), ", "));
  return fmt::format(
      "[target.{}]\nlanguages = {}\ncommand = {}  # From standard input to standard output.\n{}{}",
      ToTomlString(choice.name.empty() ? NameOfCommand(choice.command) : choice.name),
      ToTomlList(choice.languages), ToTomlList(choice.command), kOptionalKeys, kCommandKeys);
}

int InitCommand(const Request& request) {
  const Path file = request.ConfigPath();
  if (std::filesystem::exists(file))
    Fail("{} exists already, and was left as it is", file.string());
  ReplaceFile(file, fmt::format("{}{}{}", kSettings, TargetSection(request.target), kLanes));
  Print(request.json ? Dump({{"config", file}})
                     : fmt::format("wrote {}; next: fuzzctl run --for 1m\n", file.string()));
  return kExitPassed;
}

}  // namespace

void AddInitCommand(CommandLine& line) {
  auto& r = line.NewRequest<Request>();
  Flags init = line.Add(r, "init", InitCommand, "Write a commented config",
                        {"--target NAME", "--language LANGUAGE -- ./myfmt --stdin"});
  init.TargetName();
  init.Exe();
  init.Value("--language", r.target.languages, "NAME", "The language of the command after --");
}

}  // namespace fuzzd
