#include "service/conformance/suite.h"

#include <algorithm>

#include "generators/base/error.h"
#include "service/target/arguments.h"

namespace fuzzd {
namespace {

constexpr int kMostPasses = 100;

Path PathIn(const Table& table, std::string_view key, const Path& config) {
  return table.Has(key) ? Beside(config, table.RequiredString(key)) : Path();
}

Paths PathsIn(const Table& table, std::string_view key, const Path& config) {
  Paths paths;
  for (const std::string& path : table.List(key)) paths.push_back(Beside(config, path));
  return paths;
}

SuiteTool ReadTool(const Table& table, const Path& folder) {
  table.AllowOnly({"command", "optional", "timeout", "pass_env"});
  if (table.List("command").empty()) table.Reject("command", "a tool needs a command");
  Strings command = table.List("command");
  command[0] = AnchorCommand({command[0]}, folder)[0];
  return {command, table.Bool("optional"), table.Duration("timeout", Seconds(60)),
          table.List("pass_env")};
}

DecisionRules ReadDecisions(const Table& table, const Path& config) {
  table.AllowOnly({"inventory", "needs_case", "uncovered", "options", "id_column", "verdict_column",
                   "visible_column"});
  return {Beside(config, table.RequiredString("inventory")),
          table.List("needs_case"),
          PathIn(table, "uncovered", config),
          table.Has("options") ? std::optional(table.List("options")) : std::nullopt,
          Lower(table.String("id_column", "id")),
          Lower(table.String("verdict_column", "verdict")),
          Lower(table.String("visible_column", "user-visible"))};
}

void RequireTool(const Suite& suite, const Table& table, std::string_view key,
                 const std::string& tool) {
  if (const std::string objection = suite.ObjectionToTool(tool); !objection.empty())
    table.Reject(key, objection);
}

Ratchet ReadRatchet(const Suite& suite, const Table& table) {
  table.AllowOnly({"tool", "pattern", "counts", "keep", "exemptions"});
  const std::string keep = table.RequiredString("keep");
  if (keep != "floor" && keep != "ceiling") table.Reject("keep", "expected floor or ceiling");
  Ratchet ratchet{table.RequiredString("tool"),
                  table.ReadRegex("pattern"),
                  table.Bool("counts"),
                  keep == "floor",
                  {},
                  table.Line()};
  RequireTool(suite, table, "tool", ratchet.tool);
  if (ratchet.pattern.groups() == 0) table.Reject("pattern", "expected a pattern with a (group)");
  for (const Table& entry : table.Children("exemptions")) {
    entry.AllowOnly({"file", "source", "reason", "count"});
    entry.RequiredString("reason");
    ratchet.exemptions.push_back({Beside(suite.config, entry.RequiredString("file")),
                                  std::string(Trim(entry.RequiredString("source"))), entry.Line(),
                                  entry.Int("count", 1, 1, INT32_MAX)});
    if (!ratchet.counts) table.Reject("exemptions", "only a ratchet that `counts` can have these");
  }
  return ratchet;
}

void ReadTools(const Table& table, Suite& suite) {
  const Table tools = table.Child("tool");
  for (const std::string& name : tools.Keys())
    suite.tools[name] = ReadTool(tools.Child(name), suite.folder());
  for (const std::string& name : suite.invariants) RequireTool(suite, table, "invariants", name);
  const Table ratchets = table.Child("ratchet");
  for (const std::string& name : ratchets.Keys()) {
    if (name != AsFileName(name)) ratchets.Reject(name, "use only letters, digits and _.-");
    suite.ratchets[name] = ReadRatchet(suite, ratchets.Child(name));
  }
}

}  // namespace

bool IsWithinAny(const Path& path, const Paths& folders) {
  return std::ranges::any_of(folders, [&](const Path& folder) { return IsWithin(path, folder); });
}

Path Beside(const Path& file, const Path& relative) {
  return (file.parent_path() / relative).lexically_normal();
}

Suite Suite::Read(const std::string& name, const Table& table, const Path& config) {
  table.AllowOnly({"target",       "paths",     "published", "expected_failures",
                   "catalogues",   "decisions", "passes",    "exact_bytes",
                   "seeds",        "tests",     "codes",     "docs",
                   "requirements", "closed",    "tool",      "diagnostic_pattern",
                   "invariants",   "origins",   "since",     "deviations",
                   "reasons",      "ratchet",   "recorded"});
  Suite suite{.name = name,
              .config = config,
              .source = table.ToToml(),
              .target = table.String("target"),
              .paths = PathsIn(table, "paths", config),
              .published = PathsIn(table, "published", config),
              .expected_failures = PathIn(table, "expected_failures", config),
              .exact_bytes = table.Bool("exact_bytes"),
              .seeds = table.Bool("seeds"),
              .tests = PathsIn(table, "tests", config),
              .codes = PathIn(table, "codes", config),
              .docs = PathsIn(table, "docs", config),
              .closed = table.Words("closed"),
              .invariants = table.List("invariants"),
              .diagnostic_pattern = table.ReadRegex("diagnostic_pattern"),
              .deviations = PathIn(table, "deviations", config),
              .origins = PathIn(table, "origins", config),
              .since = table.String("since"),
              .reasons = PathIn(table, "reasons", config),
              .recorded = Beside(config, table.String("recorded", "fuzzd.ratchets"))};
  suite.passes = static_cast<int>(table.Int("passes", suite.passes, 1, kMostPasses));
  if (table.Has("diagnostic_pattern") && suite.diagnostic_pattern.groups() == 0)
    table.Reject("diagnostic_pattern", "expected a pattern with a (group)");
  if (table.Has("requirements")) suite.requirements = {PathIn(table, "requirements", config)};
  const Table catalogues = table.Child("catalogues");
  for (const std::string& folder : catalogues.Keys())
    suite.catalogues[Beside(config, folder)] = PathIn(catalogues, folder, config);
  if (table.Has("decisions")) suite.decisions = ReadDecisions(table.Child("decisions"), config);
  ReadTools(table, suite);
  return suite;
}

bool Suite::IsPublished(const Path& file) const { return IsWithinAny(file, published); }

std::string Suite::ObjectionToTool(const std::string& tool) const {
  if (tools.contains(tool)) return "";
  return fmt::format("the tool '{0}' is not registered; add [suite.{1}.tool.{0}] to the config",
                     tool, name.empty() ? "NAME" : name);
}

}  // namespace fuzzd
