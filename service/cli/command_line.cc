#include "service/cli/command_line.h"

#include "service/cli/inference.h"

namespace fuzzd {
namespace {

std::string ExamplesText(const std::string& name, const Strings& examples) {
  std::string text = examples.size() == 1 ? "Example:" : "Examples:";
  for (const std::string& example : examples)
    text += fmt::format("\n  fuzzctl {}{}{}", name, name.empty() ? "" : " ", example);
  return text;
}

}  // namespace

CommandFile AddSweepCommands, AddWorkerCommand, AddFileCommands, AddTreeCommand, AddGenerateCommand,
    AddInitCommand, AddFindingsCommands, AddReachCommand, AddReproCommands, AddTriageCommands,
    AddBaselineCommands, AddPinCommands, AddCompareCommand, AddConformCommand, AddUpkeepCommands;

CommandLine::CommandLine(CLI::App& app) : app_(app) {
  app.require_subcommand(1);
  app.footer(
      "Exit status: 0 for nothing outside the baseline, 1 for findings, 2 for could not run.\n\n" +
      ExamplesText("", {"run --target NAME --for 5m src/", "findings", "repro ID"}));
  for (CommandFile* add : {AddSweepCommands, AddWorkerCommand, AddFileCommands, AddTreeCommand,
                           AddGenerateCommand, AddInitCommand, AddFindingsCommands, AddReachCommand,
                           AddReproCommands, AddTriageCommands, AddBaselineCommands, AddPinCommands,
                           AddCompareCommand, AddConformCommand, AddUpkeepCommands})
    add(*this);
}

Flags CommandLine::AddCommand(Command command, const std::string& name, const std::string& help,
                              const Strings& examples) {
  const Strings words = Split(name, ' ');
  CLI::App& app = *(words.size() == 1 ? &app_ : app_.get_subcommand(words[0]))
                       ->add_subcommand(words.back(), help);
  app.footer(ExamplesText(name, examples));
  app.preparse_callback([this, &app](size_t) { chosen_ = &app; });
  app.require_subcommand(0, 1);
  Request& request = *command.request;
  commands_[&app] = std::move(command);
  Flags flags(app, request);
  flags.Value("--state", request.state, "DIR", "The state folder [.fuzzd]");
  flags.Value("--config", request.config_file, "FILE", "The config file [fuzzd.toml]");
  flags.Switch("--json", request.json, "Print JSON");
  return flags;
}

void CommandLine::AllowServer(Flags flags, Strings options) {
  Command& command = commands_.at(&flags.app());
  flags
      .Value("--token-file", command.request->token_file, "FILE",
             "The daemon's token [$FUZZD_TOKEN]")
      ->needs(flags.Value("--server", command.request->server, "URL",
                          "Ask this daemon, in place of the state"));
  options.insert(options.end(), {"--server", "--token-file", "--json"});
  command.server_options = std::move(options);
}

int CommandLine::Dispatch(const Strings& command) {
  const auto& [request, run, server_options, infers] = commands_.at(chosen_);
  request->target.command = command;
  if (request->server.empty()) {
    if (infers && NeedsInference(*request)) Infer(*request);
    return run();
  }
  if (!server_options) Fail("`{}` does not work with --server", chosen_->get_name());
  if (!command.empty()) Fail("a command after -- does not work with --server");
  for (const CLI::Option* option : chosen_->parse_order()) {
    if (!Contains(*server_options, option->get_name()))
      Fail("{} does not work with --server", option->get_name());
  }
  return run();
}

}  // namespace fuzzd
