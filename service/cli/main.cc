// The command line's program.
#include "generators/base/error.h"
#include "generators/base/text.h"
#include "service/cli/command_line.h"
#include "service/cli/request.h"
#include "service/store/pins.h"
#include "service/store/search.h"
#include "service/system/program.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

void ReadFlag(const Strings& words, const std::string& flag, std::string& value) {
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] == flag && i + 1 < words.size()) value = words[i + 1];
    if (words[i].starts_with(flag + "=")) value = words[i].substr(flag.size() + 1);
  }
}

// `words` is the command line so far, which may name a config and a state.
Strings Suggest(const std::string& name, const Strings& words) {
  Request request;
  ReadFlag(words, "--state", request.state);
  ReadFlag(words, "--config", request.config_file);
  ReadFlag(words, "--target", request.target.name);
  if (name == "--language") return BundledLanguages();
  if (name == "--oracle") return AllNames<Oracle>();
  Strings values;
  if (name == "--target" || name == "--reference") {
    Database db = request.OpenState();
    values = ListTargets(db);
    for (const std::string& preset : PresetNames()) values.push_back(preset);
    for (const auto& [target, spec] : request.LoadConfig().targets) values.push_back(target);
  } else if (name == "--lane") {
    for (const auto& lane : MakeLanes(request.LoadConfig().sweep.settings))
      values.push_back(lane->name);
  } else if (name == "--suite") {
    for (const auto& [suite, settings] : request.LoadConfig().suites) values.push_back(suite);
  } else if (name == "ID" || name == "LABEL") {
    Database db = request.OpenState();
    for (const Finding& finding : ListFindings(db, {.target = request.target.name, .shrunk = true}))
      values.push_back(finding.id);
  }
  return values;
}

// CLI11 would only say that a command is required.
void NameUnknownCommands(CLI::App& app, const Strings& args) {
  if (args.empty() || args[0].starts_with('-')) return;
  Strings names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (Contains(names, args[0])) return;
  app.failure_message([word = args[0], names](const CLI::App*, const CLI::Error&) {
    return fmt::format("fuzzctl: there is no command '{}'; the commands are {}\n", word,
                       Join(names, ", "));
  });
}

}  // namespace

}  // namespace fuzzd

// NOLINTNEXTLINE(bugprone-exception-escape): only if a flag is declared twice.
int main(int argc, char** argv) {
  CLI::App app("Finds bugs in code formatters.", "fuzzctl");
  fuzzd::CommandLine command_line(app);
  fuzzd::Strings args(argv + 1, argv + argc);
  fuzzd::Strings command;
  if (const auto dashes = std::ranges::find(args, "--");
      dashes != args.end() && args[0] != "--complete") {
    command.assign(dashes + 1, args.end());
    args.erase(dashes, args.end());
  }
  fuzzd::NameUnknownCommands(app, args);
  return fuzzd::RunProgram(app, args, fuzzd::Suggest,
                           [&] { return command_line.Dispatch(command); });
}
