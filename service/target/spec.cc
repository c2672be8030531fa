#include "service/target/spec.h"

#include <algorithm>

#include "service/system/files.h"
#include "service/target/oracles.h"

namespace fuzzd {
namespace {

DriverKind ReadDriver(const Table& table) {
  const std::string name = table.String("driver", "auto");
  return table.Within("driver", [&] { return ParseName<DriverKind>(name); });
}

// "join", "join under object", "any inside token_tree".
WhitespaceRead ReadWhitespaceRead(const Table& table, const std::string& entry) {
  const Strings words = Split(entry, ' ');
  WhitespaceRead read{FindVariation(words[0])};
  const std::map<std::string, Selector*> scopes = {
      {"under", &read.parent}, {"inside", &read.inside}, {"after", &read.after}};
  const bool scoped = words.size() > 2 && scopes.contains(words[1]);
  if ((read.variation == Variation::kNone && words[0] != "any") || (words.size() > 1 && !scoped)) {
    table.Reject("reads", fmt::format("cannot read '{}'; expected 'any' or one of{}, then perhaps "
                                      "'under', 'inside' or 'after' and node kinds",
                                      entry, Join(AllNames<Variation>(), " ")));
  }
  if (scoped) *scopes.at(words[1]) = Selector({words.begin() + 2, words.end()});
  return read;
}

std::vector<Directive> ReadDirectives(const Table& table) {
  static const Regex kName("^[a-z][a-z-]*$");
  std::vector<Directive> directives;
  for (const Table& entry : table.Children("directives")) {
    entry.AllowOnly({"name", "text", "switches_off", "on", "keeps", "is_code", "not_before"});
    directives.push_back(
        {entry.RequiredString("name"), entry.RequiredString("text"), entry.Bool("switches_off"),
         entry.String("on"),
         entry.Within(
             "keeps",
             [&] { return ParseName<Directive::Keeps>(entry.String("keeps", "unknown")); }),
         entry.Bool("is_code"),
         entry.Within("not_before", [&] { return Selector(entry.List("not_before")); })});
    if (entry.Has("on") && !directives.back().switches_off)
      entry.Reject("on", "only a directive that `switches_off` has one that switches on");
    if (!kName.Finds(directives.back().name)) {
      entry.Reject("name", "use only small letters and '-'; it becomes part of labels");
    }
  }
  return directives;
}

TreeRules ReadTreeRules(const Table& table) {
  table.AllowOnly({"pages", "children", "diagnostics", "code", "level", "ignore"});
  const auto pointer = [&](std::string_view key, std::string_view fallback) {
    static const Regex kPointer("^(/([^~]|~[01])*)?$");
    std::string value = table.String(key, fallback);
    if (!kPointer.Finds(value)) table.Reject(key, "expected a JSON pointer, such as /ast/children");
    return value;
  };
  return {pointer("pages", "/ast/children"),
          pointer("children", "/children"),
          pointer("diagnostics", "/diagnostics"),
          pointer("code", "/code"),
          pointer("level", "/level"),
          table.List("ignore")};
}

// From a target's `project`, or else its `batch`.
ProjectRules ReadProjectRules(const Table& target) {
  const Table table = target.Child("project");
  table.AllowOnly(
      {"no_arguments", "folder", "files", "sources", "manifest", "count", "avoid", "goes_on"});
  ProjectRules rules{
      .sources = table.String("sources", "src"),
      .count = table.ReadRegex("count"),
      .avoid = table.ReadRegex("avoid"),
      .goes_on = table.Bool("goes_on", !table.Keys().empty() || target.Bool("batch_keeps_going"))};
  rules.modes = {{"no-arguments", table.List("no_arguments")},
                 {"folder", table.List("folder")},
                 {"files", table.Has("files") ? table.List("files") : target.List("batch")}};
  std::erase_if(rules.modes, [](const auto& mode) { return mode.second.empty(); });
  if (rules.sources.empty() || !StaysInside(rules.sources))
    table.Reject("sources", "expected a folder within the project");
  const Table manifest = table.Child("manifest");
  for (const std::string& path : manifest.Keys()) {
    if (path.empty() || !StaysInside(path))
      manifest.Reject(path, "expected a path within the project");
    rules.manifest[path] = manifest.String(path);
  }
  return rules;
}

CoverageRules ReadCoverageRules(const Table& table) {
  if (table.Has("coverage_worker") && !table.String("coverage_exe").empty())
    table.Reject("coverage_worker", "give this or `coverage_exe`, not both");
  return {table.Bool("coverage", true), table.String("coverage_exe"),
          table.List("coverage_sources"), table.List("coverage_worker"),
          table.Has("coverage_exclude") ? table.ReadRegex("coverage_exclude")
                                        : Regex("(^|/)node_modules/")};
}

void ReadJudgingRules(const Table& table, TargetSpec& spec) {
  spec.in_place = table.Bool("in_place");
  if (spec.in_place && !HasText(Join(spec.tool.command, " "), "{path}"))
    table.Reject("in_place", "the command needs {path}, for the file that it rewrites");
  const Table off = table.Child("off");
  for (const std::string& oracle : off.Keys()) {
    off.Within(oracle, [&] { return ParseName<Oracle>(oracle); });
    spec.off[oracle] = off.String(oracle);
    if (Trim(spec.off[oracle]).empty()) off.Reject(oracle, "say why it is off");
  }
  spec.gives_up = table.Bool("gives_up");
  if (table.Has("rewrites")) spec.rewrites = table.List("rewrites");
  // Nearly every formatter keeps some blank lines and some line breaks.
  for (const auto& entry : table.Has("reads") ? table.List("reads") : Strings{"blank", "join"}) {
    spec.reads.push_back(ReadWhitespaceRead(table, entry));
  }
  spec.directives = ReadDirectives(table);
  spec.verbatim_marks = table.List("verbatim_marks");
  for (const Directive& directive : spec.directives) spec.verbatim_marks.push_back(directive.text);
  spec.own_comments = table.ReadRegex("own_comments");
  spec.doc_comments = table.ReadRegex("doc_comments");
  if (table.Has("validate")) spec.validator = Validator::Read(table.Child("validate"));
  spec.ast = table.List("ast");
  spec.dump = table.List("dump");
  spec.dump_stable = table.Bool("dump_stable", true);
  spec.trace = table.List("trace");
  spec.audit = table.List("audit");
  spec.parser = table.Bool("parser");
  spec.tree = ReadTreeRules(table.Child("tree"));
}

void ReadLaneRules(const Table& table, TargetSpec& spec) {
  const Table stages = table.Child("stages");
  for (const std::string& name : stages.Keys()) {
    spec.stages[name] = stages.List(name);
    if (spec.stages[name].empty()) stages.Reject(name, "expected a command");
  }
  spec.options = Options::Read(table);
  spec.range = table.List("range");
  if (!spec.range.empty() && !HasText(Join(spec.range, " "), "{"))
    table.Reject("range", "expected arguments with {start} and {end}, or the like");
  spec.formats_a_range = std::ranges::any_of(spec.range, [&](const std::string& word) {
    return !FlagName(word).empty() && std::ranges::count(spec.args, FlagName(word), FlagName) > 0;
  });
  spec.sorts = Selector(table.List("sorts"));
  spec.keeps_breaks = table.Bool("keeps_breaks");
  spec.reads_crlf_as_lf = table.Bool("reads_crlf_as_lf");
  spec.must_break = table.List("must_break");
  spec.project = ReadProjectRules(table);
  spec.libfuzzer = table.Bool("libfuzzer");
  for (const char* key : {"sorts", "keeps_breaks", "must_break"}) {
    if (spec.parser && table.Has(key)) table.Reject(key, "this key is for formatters, not parsers");
  }
  // Given a file, it runs that one input.
  if (spec.libfuzzer && !Contains(spec.tool.command, "{path}"))
    spec.tool.command.emplace_back("{path}");
}

}  // namespace

TargetSpec TargetSpec::Read(const std::string& name, const Table& table) {
  table.AllowOnly({"preset",
                   "languages",
                   "corpus",
                   "exclude",
                   "fixtures",
                   "range",
                   "exe",
                   "command",
                   "batch",
                   "batch_keeps_going",
                   "worker",
                   "args",
                   "version",
                   "unchecked_args",
                   "driver",
                   "timeout",
                   "memory_mb",
                   "reject_exits",
                   "refuses",
                   "crash_pattern",
                   "vague_errors",
                   "self_check",
                   "unchecked",
                   "pass_env",
                   "launch_folder",
                   "traceback",
                   "pin_files",
                   "pin_command",
                   "pin_path_variable",
                   "interpreter",
                   "launcher",
                   "launcher_command",
                   "prefer",
                   "coverage",
                   "coverage_exe",
                   "coverage_sources",
                   "coverage_worker",
                   "coverage_exclude",
                   "checks_syntax",
                   "in_place",
                   "off",
                   "gives_up",
                   "rewrites",
                   "reads",
                   "directives",
                   "verbatim_marks",
                   "own_comments",
                   "doc_comments",
                   "validate",
                   "ast",
                   "dump",
                   "dump_stable",
                   "trace",
                   "audit",
                   "file_names",
                   "stages",
                   "options",
                   "joined_options",
                   "merged_options",
                   "sorts",
                   "keeps_breaks",
                   "reads_crlf_as_lf",
                   "must_break",
                   "project",
                   "libfuzzer",
                   "parser",
                   "tree"});
  const auto [local_corpus, remote_tables] = table.StringsAndTables("corpus");
  std::vector<RemoteCorpus> remote_corpus;
  for (const Table& remote : remote_tables) remote_corpus.push_back(RemoteCorpus::Read(remote));
  TargetSpec spec{
      .name = name,
      .source = table,
      .languages = table.List("languages"),
      .corpus = local_corpus,
      .remote_corpus = remote_corpus,
      .exclude = table.List("exclude"),
      .fixtures = FixtureFormat::Read(table.Child("fixtures")),
      .tool = Tool::Read(table),
      .args = table.List("args"),
      .pass_env = table.List("pass_env"),
      .version = table.List("version"),
      .unchecked_args = table.List("unchecked_args"),
      .traceback = table.List("traceback"),
      .driver = ReadDriver(table),
      .timeout = table.Duration("timeout", Seconds(5)),
      .memory_mb = table.Int("memory_mb", 2048, 16, int64_t{1} << 20),
      .errors = {table.Ints("reject_exits"), table.ReadRegex("crash_pattern"),
                 table.ReadRegex("vague_errors"), table.ReadRegex("refuses"),
                 table.ReadRegex("self_check")},
      .pin = {table.List("pin_files"), table.List("pin_command"), table.String("pin_path_variable"),
              table.String("interpreter"), table.String("launcher"), table.List("launcher_command"),
              table.List("prefer")},
      .coverage = ReadCoverageRules(table)};
  if (spec.tool.command.empty()) {
    table.Reject("command", "a target needs a command, or a preset that gives one");
  }
  if (table.Has("exe")) spec.tool.command[0] = table.RequiredString("exe");
  table.Child("unchecked").AllowOnly({"command", "worker"});
  if (table.Has("self_check") && spec.unchecked_args.empty())
    table.Reject("self_check", "needs `unchecked_args` too, to get the output that is withheld");
  if (spec.languages.empty()) table.Reject("languages", "a target needs at least one language");
  const Table file_names = table.Child("file_names");
  for (const std::string& language : file_names.Keys()) {
    if (const std::string file = file_names.RequiredString(language); file != AsFileName(file))
      file_names.Reject(language, "expected a plain file name, such as a.jsx");
  }
  ReadJudgingRules(table, spec);
  ReadLaneRules(table, spec);
  return spec;
}

Strings TargetSpec::Words() const {
  std::vector<Strings> lists = {
      tool.command, tool.batch,     tool.worker,
      args,         unchecked_args, validator.value_or(Validator()).Words(),
      ast,          dump,           trace,
      audit,        traceback,      coverage.worker};
  for (const auto& [stage, command] : stages) lists.push_back(command);
  for (const auto& [mode, command] : project.modes) lists.push_back(command);
  for (const std::string& option : options.Names()) {
    for (const std::string& value : options.ValuesOf(option))
      lists.push_back(options.ArgsFor({{option, value}}));
  }
  Strings words;
  for (const Strings& list : lists) words.insert(words.end(), list.begin(), list.end());
  return words;
}

TargetSpec TargetSpec::With(const std::string& toml) const {
  TargetSpec changed = Read(name, Table::Parse(toml, "the command line").Over(source));
  changed.function = function;
  return changed;
}

TargetSpec TargetSpec::WithExecutable(const std::string& executable) const {
  // A bare name is a file here, if there is one and none of that name can be looked up.
  const bool is_path =
      HasText(executable, "/") || (IsFile(executable) && !FindExecutable(executable));
  const Path path = is_path ? Absolute(executable) : Path(executable);
  // In `node app.js`, another script stands for the script, and not for node.
  Strings command = tool.command;
  const auto script = std::find_if(command.begin() + 1, command.end(), [&](const Path& word) {
    return path.has_extension() && word.is_absolute() && word.extension() == path.extension();
  });
  // What is instrumented under a name of its own belongs to the other build.
  const bool drops_coverage =
      path != tool.command[0] && !coverage.exe.empty() && !HasText(coverage.exe, "{exe}");
  const std::string_view without = drops_coverage ? "coverage_exe = ''" : "";
  if (script == command.end())
    return With(fmt::format("exe = {}\n{}", ToTomlString(path.native()), without));

  const auto swapped = [&](Strings words) {
    std::ranges::replace(words, *script, path.native());
    return ToTomlList(words);
  };
  return With(fmt::format("command = {}\nbatch = {}\nworker = {}\ncoverage_worker = {}\n{}",
                          swapped(command), swapped(tool.batch), swapped(tool.worker),
                          swapped(coverage.worker), without));
}

TargetSpec TargetSpec::WithArgs(const Strings& extra) const {
  return With("args = " + ToTomlList(extra));
}

Strings PresetNames() {
  Strings names;
  for (const auto& entry : std::filesystem::directory_iterator(ShareDir() / "presets")) {
    if (entry.path().extension() == ".toml") names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

std::optional<Table> FindPreset(const std::string& name) {
  if (!Contains(PresetNames(), name)) return std::nullopt;
  return ReadToml(ShareDir() / "presets" / (name + ".toml"));
}

}  // namespace fuzzd
