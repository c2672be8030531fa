#include "service/target/project_rules.h"

#include "service/system/files.h"

namespace fuzzd {

ProjectRules ProjectRules::Read(const Table& target) {
  const Table table = target.Child("project");
  table.AllowOnly(
      {"no_arguments", "folder", "files", "sources", "manifest", "count", "avoid", "goes_on"});
  ProjectRules rules{
      .sources = table.String("sources", "src"),
      .count = table.Regex("count"),
      .avoid = table.Regex("avoid"),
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

}  // namespace fuzzd
