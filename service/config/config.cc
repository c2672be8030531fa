#include "service/config/config.h"

#include "service/system/fetch.h"
#include "service/target/arguments.h"
#include "service/target/languages.h"
#include "service/target/launchers.h"

namespace fuzzd {
namespace {

std::string AnchoredCommands(const Table& keys, const Strings& names, const std::string& executable,
                             const Path& folder) {
  std::string toml;
  for (const std::string& key : names) {
    Strings argv = AnchorCommand(keys.List(key), folder);
    if (argv.empty()) continue;
    // Every use of the executable must go through its pin.
    if (argv[0] == executable && key != "command") argv[0] = "{exe}";
    toml += fmt::format("{} = {}\n", ToTomlString(key), ToTomlList(argv));
  }
  return toml;
}

std::string AnchoredCorpus(const TargetSpec& spec, const Path& folder) {
  Strings items;
  for (const std::string& path : spec.corpus)
    items.push_back(ToTomlString(Absolute(path, folder).native()));
  for (RemoteCorpus remote : spec.remote_corpus) {
    if (!HasText(remote.source, ":")) remote.source = Absolute(remote.source, folder);
    items.push_back(remote.ToToml());
  }
  return fmt::format("corpus = [{}]\n", Join(items, ", "));
}

TargetSpec ReadTarget(const std::string& name, const Table& keys, const Path& folder) {
  const std::string preset = keys.String("preset", keys.Has("command") ? "" : name);
  const std::optional<Table> base = FindPreset(preset);
  if (!base && keys.Has("preset"))
    keys.Reject("preset", "no such preset; the presets are " + Join(PresetNames(), ", "));
  for (const std::string& path : keys.StringsAndTables("corpus").first) {
    if (HasText(path, "://"))
      keys.Reject(
          "corpus",
          "write a URL as { git = URL, commit = HASH } or { archive = URL, sha256 = HASH }");
  }
  TargetSpec spec = Anchored(TargetSpec::Read(name, base ? keys.Over(*base) : keys), keys, folder);
  if (base) spec = spec.With("preset = " + ToTomlString(preset));
  for (const std::string& language : spec.languages) {
    if (!IsProfilePath(language)) keys.Within("languages", [&] { return SeedFolder(language); });
  }
  return spec;
}

TagRule ReadTagRule(const Table& table) {
  table.AllowOnly({"name", "target", "oracle", "match"});
  TagRule rule{.tag = table.RequiredString("name"),
               .target = table.String("target"),
               .pattern = table.ReadRegex("match")};
  if (const std::string oracle = table.String("oracle"); !oracle.empty()) {
    rule.oracle = table.Within("oracle", [&] { return ParseName<Oracle>(oracle); });
  }
  return rule;
}

FleetSettings ReadFleet(const Table& table, const Path& folder) {
  const auto file = [&](std::string_view key) {
    if (table.Has(key) && !table.Has("nats"))
      table.Reject(key, "it needs `nats`, the broker's URL");
    return table.Has(key) ? Absolute(table.RequiredString(key), folder).string() : "";
  };
  FleetSettings fleet{table.String("nats"), file("nats_auth"), file("nats_creds"),
                      file("nats_ca"),      file("nats_cert"), file("nats_key")};
  fleet.lease = table.Duration("lease", fleet.lease);
  if (table.Has("nats")) table.Within("nats", [&] { fleet.Check(); });
  return fleet;
}

}  // namespace

TargetSpec Anchored(const TargetSpec& spec, const Table& keys, const Path& folder) {
  const std::string executable = AnchorCommand(spec.tool.command, folder)[0];
  std::string toml =
      AnchoredCommands(keys,
                       {"command", "batch", "worker", "version", "ast", "dump", "trace", "audit",
                        "pin_command", "traceback", "coverage_worker"},
                       executable, folder);
  if (keys.Has("command") && NeedsProjectFolder(spec.tool.command))
    toml += fmt::format("launch_folder = {}\n",
                        ToTomlString(Absolute(keys.String("launch_folder", "."), folder).native()));
  if (keys.Has("exe")) toml += fmt::format("exe = {}\n", ToTomlString(executable));
  if (const std::string exe = keys.String("coverage_exe");
      !exe.empty() && !exe.starts_with("{exe}"))
    toml += fmt::format("coverage_exe = {}\n", ToTomlString(Absolute(exe, folder).native()));
  if (keys.Has("args"))
    toml += fmt::format("args = {}\n", ToTomlList(AnchorArguments(spec.args, folder)));
  for (const std::string_view key : {"pin_files", "languages", "coverage_sources"}) {
    Strings paths = keys.List(key);
    for (std::string& path : paths) {
      if (key != "languages" || IsProfilePath(path)) path = Absolute(path, folder);
    }
    if (keys.Has(key)) toml += fmt::format("{} = {}\n", key, ToTomlList(paths));
  }
  if (keys.Has("corpus")) toml += AnchoredCorpus(spec, folder);
  TargetSpec anchored = spec.With(toml);
  const auto anchor_table = [&](const std::string& key, const Strings& names,
                                const std::string& own) {
    if (!keys.Has(key)) return;
    const Table table = keys.Child(key);
    anchored = anchored.With(
        Table::Parse(AnchoredCommands(table, names, own, folder), "").Over(table).ToToml(key));
  };
  anchor_table("validate", {"command", "batch", "worker"}, "");
  anchor_table("unchecked", {"command", "worker"}, executable);
  anchor_table("project", {"no_arguments", "folder", "files"}, executable);
  anchor_table("stages", keys.Child("stages").Keys(), executable);
  return anchored;
}

Config Config::Load(const Path& file, bool required) {
  const Path folder = file.parent_path();
  const Table root = required || std::filesystem::exists(file) ? ReadToml(file) : Table();
  root.AllowOnly({"target", "lane", "tag", "baseline", "half", "keep_pins", "shrink_percent",
                  "daemon", "suite"});
  Config config;
  config.file = file;
  config.baseline = folder / root.String("baseline", "fuzzd.baseline");
  config.keep_pins = static_cast<int>(root.Int("keep_pins", config.keep_pins, 1, 1000));
  config.shrink_percent =
      static_cast<int>(root.Int("shrink_percent", config.shrink_percent, 0, 90));
  const std::string half = root.String("half", "both");
  config.sweep.half = root.Within("half", [&] { return ParseName<Half>(half); });
  config.sweep.settings = ReadLaneSettings(root.Child("lane"), folder);
  config.daemon = DaemonConfig::Read(root.Child("daemon"), folder);
  const Table targets = root.Child("target");
  for (const std::string& name : targets.Keys())
    config.targets.emplace(name, ReadTarget(name, targets.Child(name), folder));
  for (const Table& table : root.Children("tag")) config.tags.push_back(ReadTagRule(table));
  const Table suites = root.Child("suite");
  for (const std::string& name : suites.Keys())
    config.suites.emplace(name, Suite::Read(name, suites.Child(name), file));
  return config;
}

DaemonConfig DaemonConfig::Read(const Table& table, const Path& folder) {
  table.AllowOnly({"listen", "hosts", "token_file", "windows", "budget", "turn", "settle", "retry",
                   "jobs", "webhook", "keep_days", "min_free_mb", "nats", "nats_auth", "nats_creds",
                   "nats_ca", "nats_cert", "nats_key", "lease"});
  DaemonConfig config;
  config.listen = table.String("listen", config.listen);
  config.hosts = table.List("hosts");
  if (table.Has("token_file"))
    config.token_file = Absolute(table.RequiredString("token_file"), folder);
  if (const Strings windows = table.List("windows"); table.Has("windows"))
    config.windows = table.Within("windows", [&] { return Windows(windows); });
  if (table.Has("budget")) config.budget = table.Duration("budget", {});
  config.turn = table.Duration("turn", config.turn);
  config.settle = table.Duration("settle", config.settle);
  config.retry = table.Duration("retry", config.retry);
  config.jobs = static_cast<int>(table.Int("jobs", 0, 1, 1024));
  config.fleet = ReadFleet(table, folder);
  config.webhook = Trim(table.String("webhook"));
  if (table.Has("webhook") && !IsWebUrl(config.webhook))
    table.Reject("webhook", "expected a URL that starts with http:// or https://");
  config.keep_days = static_cast<int>(table.Int("keep_days", config.keep_days, 1, 36'500));
  config.min_free_mb = table.Int("min_free_mb", config.min_free_mb, 1, INT32_MAX);
  return config;
}

}  // namespace fuzzd
