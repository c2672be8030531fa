#include "generators/base/error.h"
#include "service/cli/command_line.h"
#include "service/cli/inference.h"
#include "service/run/corpus.h"
#include "service/system/guardian.h"
#include "service/target/arguments.h"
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
    R"(# args = ["--width=60"]         # Added to the command.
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

struct InitRequest : Request {
  std::string grammar;
};

// As the config must give it.
std::string FromConfig(const Request& request, const std::string& path) {
  const Path folder = Absolute(request.ConfigPath()).parent_path();
  return Path(path).is_absolute() ? path : Absolute(path).lexically_proximate(folder).string();
}

std::string CorpusKey(const Request& request) {
  if (request.operands.empty())
    return "# corpus = [\"tests/fixtures\"]   # Without it, the bundled seeds.\n";
  Strings paths;
  for (const std::string& path : request.operands) paths.push_back(FromConfig(request, path));
  return fmt::format("corpus = {}\n", ToTomlList(paths));
}

std::string PresetSection(const Request& request) {
  const TargetChoice& choice = request.target;
  const std::string preset = choice.name.empty() ? "clang-format" : choice.name;
  if (!FindPreset(preset))
    Fail("there is no preset '{}'; give one of {}, or a command after --", preset,
         Join(PresetNames(), ", "));
  const std::string exe =
      choice.exe.empty() ? "# exe = \"build/" + preset + "\"" : "exe = " + ToTomlString(choice.exe);
  return fmt::format("[target.{0}]\npreset = \"{0}\"  # One of {1}.\n{2}\n{3}{4}", preset,
                     Join(PresetNames(), ", "), exe, CorpusKey(request), kOptionalKeys);
}

Path FolderOf(const Request& request, const std::string& language) {
  return request.ConfigPath().parent_path() / ("fuzzd-" + language);
}

void RequireAbsent(const Path& path) {
  if (std::filesystem::exists(path))
    Fail("{} exists already, and was left as it is", path.string());
}

// A language that is learned is left in `scratch`.
Learned LearnTarget(const InitRequest& request, const Path& scratch, Stop& stop) {
  const Strings& languages = request.target.languages;
  if (languages.empty() && request.operands.empty())
    Fail("a command after -- needs a PATH with files that it formats, or --language: one of {}",
         Join(BundledLanguages(), ", "));
  if (languages.empty())
    return Learn(BareSpec(request),
                 {request.operands, request.grammar, request.Jobs(),
                  [&](const std::string& name) { RequireAbsent(FolderOf(request, name)); }},
                 scratch, stop);
  const Language& language = LoadLanguage(languages[0]);
  Strings texts = SomeSeedsOf(languages[0], 2);
  texts.push_back(SampleOf(language));
  Learned learned;
  // If no way works, the trial of the config says why.
  TroubleWith(
      [&] { learned.calling = FindCalling(BareSpec(request), language.FileName(), texts, stop); });
  if (learned.calling.in_place) learned.keys = "in_place = true\n";
  for (const std::string& locator : languages)
    learned.bundled.push_back(IsProfilePath(locator) ? FromConfig(request, locator) : locator);
  return learned;
}

std::string CommandSection(const Request& request, const Learned& learned,
                           const Strings& languages) {
  const TargetChoice& choice = request.target;
  Strings command = learned.calling.Command(choice.command);
  if (FromConfig(request, ".") != ".") command = AnchorCommand(command, {});
  std::string hints;
  for (const std::string& hint : Split(kCommandKeys, '\n')) {
    if (!hint.empty() && !HasText(learned.keys, hint.substr(2, hint.find('=') - 2)))
      hints += hint + "\n";
  }
  return fmt::format(
      "[target.{}]\nlanguages = {}\ncommand = {}\n{}{}{}{}",
      ToTomlString(choice.name.empty() ? NameOfCommand(choice.command) : choice.name),
      ToTomlList(languages), ToTomlList(command), CorpusKey(request), learned.keys, kOptionalKeys,
      hints);
}

// Throws unless the config's target formats its sample or one of its files.
void TryConfig(const Path& file, const Stop& stop) {
  constexpr size_t kMostFiles = 8;
  const auto target = Target::InPlace(Config::Load(file, true).targets.begin()->second, stop);
  const std::vector<CorpusFile> files = ListCorpus(*target, target->spec().corpus, stop);
  const Programs& programs = files[0].lang->programs(stop);
  if (programs.of_sample.ok()) return;
  for (const CorpusFile& one : std::span(files).first(std::min(files.size(), kMostFiles))) {
    if (RunSample(one.lang->PlainProgram(), ReadFile(one.path), stop).ok()) return;
  }
  Fail("{} formats nothing, not even a trivial sample ({}): {}", target->spec().name,
       programs.of_sample.ending, FirstLine(programs.of_sample.message));
}

int InitCommand(const InitRequest& request) {
  const Path file = request.ConfigPath();
  RequireAbsent(file);
  const bool has_command = !request.target.command.empty();
  if (!request.grammar.empty() && !has_command)
    Fail("--grammar needs the formatter's command after --");
  Stop stop;
  const Scratch scratch;
  const Learned learned = has_command ? LearnTarget(request, scratch.path(), stop) : Learned();
  Strings languages = learned.bundled;
  Path folder;
  if (!learned.name.empty()) {
    folder = FolderOf(request, learned.name);
    RequireAbsent(folder);
    languages.insert(languages.begin(), folder.filename() / "profile.toml");
  }
  const std::string section =
      has_command ? CommandSection(request, learned, languages) : PresetSection(request);
  try {
    if (!folder.empty()) CopyFolder(scratch.path(), folder);
    ReplaceFile(file, fmt::format("{}{}{}", kSettings, section, kLanes));
    TryConfig(file, stop);
  } catch (...) {
    std::error_code ignored;
    std::filesystem::remove(file, ignored);
    std::filesystem::remove_all(folder, ignored);
    throw;
  }
  const Path profile = folder / "profile.toml";
  Print(request.json
            ? Dump({{"config", file}, {"profile", folder.empty() ? Json() : Json(profile)}})
            : fmt::format("wrote {}{}; next: fuzzctl run --for 1m\n", file.string(),
                          folder.empty() ? "" : " and " + profile.string()));
  return kExitPassed;
}

}  // namespace

void AddInitCommand(CommandLine& line) {
  auto& r = line.NewRequest<InitRequest>();
  Flags init = line.Add(
      r, "init", InitCommand, "Write a commented config, and a profile for a new language",
      {"--target NAME", "src/ -- ./myfmt --stdin", "--grammar tree-sitter-toy src/ -- ./toyfmt"});
  init.Operands("PATH", 0, CommandLine::kMany, "Files or trees to learn from, and to sweep");
  init.TargetName();
  init.Exe();
  CLI::Option* language =
      init.Value("--language", r.target.languages, "NAME", "The language of the command after --");
  init.Value("--grammar", r.grammar, "DIR", "A tree-sitter grammar of a new language")
      ->excludes(language);
  init.Jobs();
}

}  // namespace fuzzd
