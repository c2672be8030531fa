#include "service/triage/project_reducer.h"

#include "service/oracle/project.h"

namespace fuzzd {

std::string ShrinkProject(Judge& judge, const std::string& text, const Violation& goal) {
  const Project original = Project::Parse(text);
  Project best = original;
  const auto take_if_it_fails = [&](Project candidate) {
    if (ShowsSameBug(judge.RunOne({.input = candidate.ToText(), .relation = Relation::kProject}),
                     goal))
      best = std::move(candidate);
  };
  for (const auto& [path, bytes] : original.files) {
    Project fewer = best;
    fewer.files.erase(path);
    take_if_it_fails(std::move(fewer));
  }
  const std::string sample = judge.dialect().Sample();
  for (const auto& [path, bytes] : original.files) {
    for (const std::string& small :
         {sample, ReplaceAll(sample, "\n", "\r\n"), std::string(") \"\n")}) {
      if (!best.files.contains(path) || best.files[path] != bytes || small.size() >= bytes.size())
        continue;
      Project smaller = best;
      smaller.files[path] = small;
      take_if_it_fails(std::move(smaller));
    }
  }
  return best.ToText();
}

}  // namespace fuzzd
