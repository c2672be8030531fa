#include "service/config/targets.h"

#include "generators/base/error.h"
#include "service/target/arguments.h"
#include "service/target/languages.h"
#include "service/target/launchers.h"

namespace fuzzd {
namespace {

std::string OnlyName(const Config& config, Database& db, Prefer prefer) {
  Strings names;
  for (const auto& [name, spec] : config.targets) names.push_back(name);
  if (const Strings swept = ListTargets(db);
      !swept.empty() && (names.empty() || prefer == Prefer::kState))
    names = swept;
  if (names.size() == 1) return names[0];
  Fail("say which target with --target NAME ({}), or give its command after --",
       Join(names.empty() ? PresetNames() : names, ", "));
}

std::optional<TargetSpec> FindTarget(const Config& config, Database& db, const std::string& name,
                                     Prefer prefer) {
  const std::optional<PinRecord> stored = LatestPin(db, name);
  if (config.targets.contains(name)) return config.targets.at(name);
  if (stored && prefer == Prefer::kState) return stored->spec;
  if (const std::optional<Table> preset = FindPreset(name))
    return TargetSpec::Read(name, *preset).With("preset = " + ToTomlString(name));
  return stored ? std::optional(stored->spec) : std::nullopt;
}

TargetSpec OfCommand(const Config& config, Database& db, const TargetChoice& choice) {
  const std::string toml = fmt::format(
      "command = {}\nexe = {}\nbatch = []\nworker = []\nversion = []\npin_command = []\n"
      "in_place = false\ntraceback = []\nunchecked = {{}}\nstages = {{}}\nproject = "
      "{{}}\nlibfuzzer = "
      "{}\nlaunch_folder = '.'\n",
      ToTomlList(AnchorCommand(choice.command, {})),
      ToTomlString(AnchorCommand(choice.command, {})[0]), choice.libfuzzer);
  // A named target lends its languages and the rules that it is judged by.
  if (const auto base = FindTarget(config, db, choice.name, Prefer::kConfig))
    return base->With(toml);
  Strings languages = choice.languages;
  if (languages.empty() && choice.libfuzzer) languages = {NoLanguage()};
  if (languages.empty()) {
    Fail(
        "a command after -- needs a PATH with files that it formats, or --language: one of {}, or "
        "the path of a profile",
        Join(BundledLanguages(), ", "));
  }
  return TargetSpec::Read(
      choice.name.empty() ? NameOfCommand(choice.command) : choice.name,
      Table::Parse(toml + "languages = " + ToTomlList(languages), "the command line"));
}

}  // namespace

bool TargetChoice::Alters() const {
  return !command.empty() || !languages.empty() || !exe.empty() || !args.empty() ||
         !exclude.empty() || !pin_files.empty() || !pass_env.empty() || !driver.empty() ||
         !timeout.empty() || parser;
}

bool IsKnownTarget(const Config& config, Database& db, const std::string& name) {
  return FindTarget(config, db, name, Prefer::kConfig).has_value();
}

TargetSpec ChooseTarget(const Config& config, Database& db, const TargetChoice& choice,
                        Prefer prefer) {
  std::optional<TargetSpec> spec;
  if (choice.command.empty()) {
    spec = FindTarget(config, db, choice.name.empty() ? OnlyName(config, db, prefer) : choice.name,
                      prefer);
  } else {
    spec = OfCommand(config, db, choice);
  }
  if (!spec) {
    Fail<NotFound>("there is no target '{}' in {} or among the presets ({})", choice.name,
                   config.file.string(), Join(PresetNames(), ", "));
  }
  std::string toml = choice.keys;
  const auto extend = [&](const char* key, Strings list, const Strings& more) {
    list.insert(list.end(), more.begin(), more.end());
    if (!more.empty()) toml += fmt::format("{} = {}\n", key, ToTomlList(list));
  };
  extend("languages", {}, choice.languages);
  const bool has_old_flags = prefer == Prefer::kState && !config.targets.contains(spec->name);
  extend("args", has_old_flags ? Strings() : spec->args, choice.args);
  extend("exclude", spec->exclude, choice.exclude);
  extend("pass_env", spec->pass_env, choice.pass_env);
  extend("pin_files", spec->pin.files, choice.pin_files);
  if (choice.parser) toml += "parser = true\n";
  if (!choice.driver.empty()) toml += fmt::format("driver = {}\n", ToTomlString(choice.driver));
  if (!choice.timeout.empty()) toml += fmt::format("timeout = {}\n", ToTomlString(choice.timeout));
  TargetSpec chosen = Anchored(spec->With(toml), Table::Parse(toml, "the command line"), {});
  const bool goes_by_launcher = choice.name.empty() && NeedsProjectFolder(choice.command);
  if (goes_by_launcher || !choice.exe.empty()) chosen = WithRealProgram(chosen, Stop());
  if (goes_by_launcher) chosen.name = NameOfCommand(chosen.tool.command);
  return choice.exe.empty() ? chosen : chosen.WithExecutable(choice.exe);
}

}  // namespace fuzzd
