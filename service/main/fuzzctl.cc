// fuzzctl's commands and flags.
#include "generators/base/error.h"
#include "service/cli/commands.h"
#include "service/cli/examples.h"
#include "service/cli/suggestions.h"
#include "service/main/entry.h"
#include "service/main/flags.h"

namespace fuzzd {
namespace {

using Command = int (*)(const Request&);

class CommandLine {
 public:
  CommandLine(CLI::App& app, Request& request) : r_(request) {
    app.require_subcommand(1);
    app.footer(
        "Exit status: 0 for nothing outside the baseline, 1 for findings, 2 for could not "
        "run.\n\n" +
        ExamplesOf(""));
    AddSweeping(app);
    AddListing(app);
    AddReplaying(app);
    AddTriage(app);
    AddBaseline(app);
    AddPins(app);
    AddCompare(app);
    AddConform(app);
    AddUpkeep(app);
  }

  int Dispatch() const {
    if (r_.server.empty()) return chosen_.local(r_);
    const auto remote = remotes_.find(chosen_.app);
    if (remote == remotes_.end()) Fail("`{}` does not work with --server", chosen_.app->get_name());
    if (!r_.target.command.empty()) Fail("a command after -- does not work with --server");
    for (const CLI::Option* option : chosen_.app->parse_order()) {
      const std::string name = option->get_name();
      if (!Contains(Strings{"--server", "--token-file", "--json"}, name) &&
          !Contains(remote->second.options, name))
        Fail("{} does not work with --server", name);
    }
    return remote->second.command(r_);
  }

 private:
  static constexpr int kMany = -1;

  Flags Add(CLI::App& parent, const std::string& name, Command command, const std::string& help) {
    CLI::App& app = *parent.add_subcommand(name, help);
    app.footer(ExamplesOf(parent.get_parent() == nullptr ? name : parent.get_name() + " " + name));
    app.preparse_callback([this, &app, command](size_t) { chosen_ = {&app, command}; });
    Flags flags(app, r_);
    flags.Value("--state", r_.state, "DIR", "The state folder [.fuzzd]");
    flags.Value("--config", r_.config_file, "FILE", "The config file [fuzzd.toml]");
    flags.Switch("--json", r_.json, "Print JSON");
    app.require_subcommand(0, 1);
    return flags;
  }

  // `options` are those of its flags and operands that a daemon can act on.
  void AllowServer(Flags flags, Command command, Strings options) {
    flags.Value("--token-file", r_.token_file, "FILE", "The daemon's token [$FUZZD_TOKEN]")
        ->needs(
            flags.Value("--server", r_.server, "URL", "Ask this daemon, in place of the state"));
    remotes_[&flags.app()] = {command, std::move(options)};
  }

  void AddUpkeep(CLI::App& app) {
    Flags stop = Add(app, "stop", RemoteStop, "Make a daemon stop sweeping a target");
    stop.TargetName();
    AllowServer(stop, RemoteStop, {"--target"});
    Add(app, "backup", BackupCommand, "Copy the database, even during a sweep")
        .Operands("FILE", 1, 1, "A new file");
    Add(app, "doctor", DoctorCommand, "Check the config, the tools and the state").Target();
  }

  void AddSweeping(CLI::App& app) {
    Flags run = Add(app, "run", RunCommand, "Sweep a target, going on from the last run");
    run.Operands("PATH", 0, kMany, "Files or trees [the bundled corpus]");
    run.Session();
    run.Budget();
    CLI::Option* lane =
        run.Value("--lane", r_.lanes, "NAME",
                  "Only this lane: corpus, gaps, runs, pairs, whitespace, random, matrix, broken, "
                  "nesting, size, project, libfuzzer, or one of the config");
    run.Value("-o,--out", r_.out, "DIR", "Write the input of each of that lane's hits here")
        ->needs(lane);
    run.Value("--vary", r_.vary, "OPTION",
              "Also sweep under other values of this option, or of all");
    run.Programs();
    run.Switch("--keep", r_.keeps_projects, "Leave the project lane's folders in the state folder");
    run.Switch("--exact", r_.exact, "Run each probe alone, without packing");
    run.Value("--pairs-cap", r_.pairs_cap, "N", "Pairs for each declaration; 0 for all [400]")
        ->check(CLI::Range(0, INT32_MAX));
    run.Value("--half", r_.half, "HALF", "Probe files as written, as formatted, or both");
    run.Value("--seed", r_.seed, "N",
              "Fix the order of the files and the random modules, as for a pull-request gate");
    run.Value("--shrink-percent", r_.shrink_percent, "N", "Shrinking's share of the budget")
        ->check(CLI::Range(0, 90));
    run.Switch("--only-new", r_.only_new, "Fail only on what the other build does not do")
        ->needs(run.Against());
    run.Value("--junit", r_.junit, "FILE", "Write JUnit XML");
    run.Summary();
    run.Value("--lease", r_.lease, "DURATION", "How long a silent worker keeps its chunks [15s]")
        ->needs(run.Broker()->excludes("--keep"));

    AllowServer(run, RemoteRun, {"--target", "--for"});

    Flags worker = Add(app, "worker", WorkerCommand, "Sweep and shrink for runs on other machines");
    worker.Broker()->required();
    worker.Jobs();
    worker.Value("--name", r_.name, "NAME", "What `status` calls it [HOST:PID]");

    Flags recheck = Add(app, "recheck", RecheckCommand, "Replay the findings on the current build");
    recheck.Session();
    recheck.Against();

    Flags check = Add(app, "check", CheckCommand, "Apply every oracle to files as they are");
    check.Operands("FILE", 1, kMany, "Files or trees");
    check.Target();
    check.Jobs();

    Flags shrink =
        Add(app, "shrink", ShrinkCommand, "Shrink a failing file, or what runs have left");
    shrink.Operands("FILE", 0, 1, "A file that breaks an oracle");
    shrink.Session();
    shrink.Against();
    shrink.Budget();
    shrink.Value("-o,--out", r_.out, "FILE", "Write the result here");

    Flags generate =
        Add(app, "generate", GenerateCommand, "Write random modules, or the matrix's cells");
    generate.Operands("FILE", 0, kMany, "More code to take subtrees from");
    generate
        .Value("--language", r_.target.languages, "NAME",
               "A bundled language, or the path of a profile")
        ->required();
    generate.Value("--lane", r_.lanes, "NAME",
                   "random, or matrix; without --out, that lists its names");
    generate.Value("--seed", r_.seed, "N", "Names the series of modules [0]");
    generate.Value("-o,--out", r_.out, "DIR", "The folder for them");
    generate.Programs();

    Flags init = Add(app, "init", InitCommand, "Write a commented config");
    init.TargetName();
    init.Exe();
    init.Value("--language", r_.target.languages, "NAME", "The language of the command after --");
  }

  void AddListing(CLI::App& app) {
    Flags status = Add(app, "status", StatusCommand, "Show how far each target has been swept");
    status.TargetName();
    AllowServer(status, RemoteStatus, {"--target"});

    Flags findings =
        Add(app, "findings", FindingsCommand, "List the findings, the most severe first");
    findings.Operands("ID", 0, 1, "Only this finding");
    findings.TargetName();
    findings.Value("--oracle", r_.oracle, "NAME", "Only this oracle's");
    findings.Value("--limit", r_.limit, "N", "At most this many");
    findings.Switch("--all", r_.all,
                    "Also the unshrunk, and those that the real command line did not confirm");
    findings.Switch("--labels", r_.labels, "The label of every probe that hit");
    findings.Value("--by", r_.by, "KEY", "A histogram of the hits")
        ->check(CLI::IsMember({"oracle", "context", "kind", "decision"}))
        ->excludes("--labels");
    findings.Value("--sample", r_.sample, "N", "The labels of this many hits of each finding")
        ->excludes("--by");
    findings.Value("--seed", r_.seed, "N", "Draw another sample");
    AllowServer(findings, RemoteFindings, {"ID", "--target", "--oracle", "--limit"});
  }

  void AddReplaying(CLI::App& app) {
    Flags repro =
        Add(app, "repro", ReproCommand, "Replay a probe or a finding; exit 1 while it fails");
    repro.Replay();
    repro.Switch("--input", r_.input, "Print only the probe's bytes");
    repro.Switch("--minimal", r_.minimal, "Print only the shrunk input's bytes")
        ->excludes("--input");
    repro.Switch("--twin", r_.twin, "Print only the bytes of that input's twin");
    AllowServer(repro, RemoteRepro, {"LABEL", "--target", "--input", "--minimal", "--twin"});

    Flags report = Add(app, "report", ReportCommand, "Write a finding up for an upstream tracker");
    report.Replay();
    report.Value("-o,--out", r_.out, "FILE", "Write the Markdown here");
    AllowServer(report, RemoteReport, {"LABEL", "--target", "--out"});

    Flags promote = Add(app, "promote", PromoteCommand, "Turn a fixed finding into a fixture pair");
    promote.Replay();
    promote.Value("-o,--out", r_.out, "DIR", "The folder for the pair [.]");
    promote.Value("--name", r_.name, "NAME", "For NAME.dirty.EXT and NAME.formatted.EXT");
  }

  void AddTriage(CLI::App& app) {
    Flags merge = Add(app, "merge", MergeCommand, "Make findings part of the first one");
    merge.Operands("ID", 2, kMany, "Findings of one cause");
    AllowServer(merge, RemoteMerge, {"ID"});

    Flags split = Add(app, "split", SplitCommand, "Undo a finding's merges, or split hits off");
    split.Operands("ID", 1, kMany, "A finding, then labels of its hits or ids merged into it");
    split.Baseline();
    AllowServer(split, RemoteSplit, {"ID"});

    Flags ignore =
        Add(app, "ignore", IgnoreCommand, "Keep findings from failing runs in this state");
    ignore.Operands("ID", 1, kMany, "Findings");
    ignore.Value("--reason", r_.reason, "TEXT", "Why");
    ignore.Switch("--undo", r_.undo, "Stop ignoring them");
    AllowServer(ignore, RemoteIgnore, {"ID", "--reason", "--undo"});

    Flags note = Add(app, "note", NoteCommand, "Add a note to a finding");
    note.Operands("ID", 1, kMany, "A finding, and the note");
    note.Switch("--clear", r_.undo, "Drop the earlier notes");
    AllowServer(note, RemoteNote, {"ID", "--clear"});
  }

  void AddBaseline(CLI::App& app) {
    Flags baseline =
        Add(app, "baseline", BaselineListCommand, "List or change the accepted findings");
    for (Flags list :
         {baseline, Add(baseline.app(), "list", BaselineListCommand, "List the entries")}) {
      list.Baseline();
      AllowServer(list, RemoteBaseline, {});
    }

    Flags update = Add(baseline.app(), "update", BaselineUpdateCommand,
                       "Add the open findings that are not ignored, and drop the fixed");
    update.Session();
    update.Against();
    update.Value("--reason", r_.reason, "TEXT", "The reason for the new entries");

    Flags add =
        Add(baseline.app(), "add", BaselineAddCommand, "Accept findings, or set their reason");
    add.Operands("ID", 1, kMany, "Findings");
    add.Baseline();
    add.Value("--reason", r_.reason, "TEXT", "A reason, or an upstream link");

    Flags remove = Add(baseline.app(), "remove", BaselineRemoveCommand, "Drop entries");
    remove.Operands("ID", 1, kMany, "Findings");
    remove.Baseline();
  }

  void AddPins(CLI::App& app) {
    Flags pins = Add(app, "pins", PinsListCommand, "List, add or prune kept builds");
    for (Flags list : {pins, Add(pins.app(), "list", PinsListCommand, "List the pins")}) {
      list.TargetName();
      list.Switch("--all", r_.all, "Also the pruned ones");
      AllowServer(list, RemotePins, {"--target", "--all"});
    }

    Flags add = Add(pins.app(), "add", PinsAddCommand, "Keep builds until they are pruned by hand");
    add.Operands("PATH", 0, kMany, "Executables [the installed one]");
    add.Target();

    Flags prune = Add(pins.app(), "prune", PinsPruneCommand, "Delete the copies of builds");
    prune.Operands("PIN", 0, kMany, "Hashes or versions [all but the latest few]");
    prune.TargetName();
    prune.Value("--keep", r_.keep, "N", "How many to keep of each target")
        ->check(CLI::Range(0, 1000));
    prune.Switch("--all", r_.all, "Count those that were added by hand too");

    Add(app, "bisect", BisectCommand, "Name the first pin with a bug, and the first without")
        .Operands("ID", 1, 1, "A finding");
  }

  void AddCompare(CLI::App& app) {
    Flags compare = Add(app, "compare", CompareCommand, "Compare a target with another formatter");
    compare.Operands("PATH", 0, kMany, "Files or trees [the bundled corpus]");
    compare.Target();
    compare.Jobs();
    compare.Value("--lane", r_.lanes, "NAME",
                  "Compare the programs of matrix or random, in place of files");
    compare.Value("--seed", r_.seed, "N", "Names the series of modules [0]");
    compare.Programs();
    compare.Value("--reference", r_.reference.name, "NAME", "The other formatter")->required();
    compare.Value("--reference-exe", r_.reference.exe, "PATH", "Its executable");
    compare.Value("--reference-arg", r_.reference.args, "ARG", "An argument for it");
    compare.app()
        .add_option_function<std::string>(
            "--translate",
            [this](const std::string& words) { r_.translate = CLI::detail::split_up(words); },
            "A command from the target's language to the reference's")
        ->type_name("WORDS");
    compare.Value("--floor", r_.floor, "INDEX", "Fail below this similarity, from 0 to 1")
        ->check(CLI::Range(0.0, 1.0));
    compare.Value("--snapshots", r_.snapshots, "DIR", "Keep a snapshot of each file that differs");
    compare.Value("--ledger", r_.ledger, "FILE", "The intended differences");
  }

  void AddConform(CLI::App& app) {
    ConformRequest& c = r_.conform;
    Flags conform = Add(app, "conform", ConformCommand, "Check a target against expected results");
    conform.Operands("PATH", 0, kMany, "Fixtures, pages or trees [every suite of the config]");
    conform.Target();
    conform.Jobs();
    conform.Value("--suite", c.suite, "NAME", "Only this suite of the config");
    conform.Value("--filter", c.options.filters, "TEXT",
                  "Only the cases whose id, file or links hold this");
    conform.Switch("--strict", c.options.strict, "Warnings are errors");
    CLI::Option* bless =
        conform.Switch("--bless", c.options.blesses, "Rewrite the expectations that differ");
    CLI::Option* record =
        conform.Switch("--record", c.options.records, "Tighten the ratchets")->excludes("--filter");
    const std::array modes = {
        conform.Switch("--check", c.options.only_checks, "Only read the files and apply the gates"),
        conform.Switch("--identical", c.identical, "Only list the pairs whose files are the same"),
        conform.Switch("--index", c.index, "Only print the index of decisions"),
        conform.Value("--seeds", c.seeds, "DIR", "Only write the cases' inputs here")};
    for (CLI::Option* mode : modes) {
      mode->excludes(bless, record);
      for (CLI::Option* other : modes) {
        if (other != mode) mode->excludes(other);
      }
    }
    conform.Value("--catalogue", c.catalogue, "PAGE",
                  "Hold the PATH to this page's numbered entries");
    conform.Value("--requirements", c.requirements, "FILE", "A file of [[req]] tables");
    conform.Value("--tests", c.tests, "PATH", "JUnit XML, or a folder of it");
    conform.Value("--close", c.closed, "MILESTONE", "Fail if it has a planned requirement");
    conform.Value("--since", c.since, "REVISION", "Goldens changed since then need a reason");
    conform.Value("-o,--out", r_.out, "DIR", "The folder for the reports [.fuzzd/conform]");
    conform.Summary();
  }

  Request& r_;
  struct {
    const CLI::App* app = nullptr;
    Command local = nullptr;
  } chosen_;
  struct Remote {
    Command command = nullptr;
    Strings options;
  };
  std::map<const CLI::App*, Remote> remotes_;
};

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
  fuzzd::Request request;
  CLI::App app("Finds bugs in code formatters.", "fuzzctl");
  const fuzzd::CommandLine command_line(app, request);
  fuzzd::Strings args(argv + 1, argv + argc);
  if (const auto dashes = std::ranges::find(args, "--");
      dashes != args.end() && args[0] != "--complete") {
    request.target.command.assign(dashes + 1, args.end());
    args.erase(dashes, args.end());
  }
  fuzzd::NameUnknownCommands(app, args);
  return fuzzd::RunProgram(app, args, fuzzd::Suggest, [&] { return command_line.Dispatch(); });
}
