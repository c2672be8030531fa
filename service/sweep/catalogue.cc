#include "service/sweep/catalogue.h"

#include "generators/base/error.h"
#include "generators/lanes/lanes.h"
#include "service/sources/sources.h"
#include "service/sweep/chunk.h"

namespace fuzzd {

std::vector<LaneKind> Catalogue(const LaneSettings& settings) {
  std::vector<LaneKind> all;
  for (const LaneType& type : LaneTypes())
    all.push_back({std::string(type.name), type.version, type.default_weight, Scope::kEachSeed,
                   MakeProbeSource, type.packs});
  const bool endless = !settings.count;
  all.insert(all.end(), {{"random", 2, 2, Scope::kLanguage, MakeRandomSource, false, endless},
                         {"matrix", 1, 1, Scope::kLanguage, MakeMatrixSource},
                         {"broken", 1, 1, Scope::kEachFile, MakeBrokenSource},
                         {"nesting", 1, 1, Scope::kLanguage, MakeNestingSource},
                         {"size", 1, 1, Scope::kLanguage, MakeSizeSource},
                         {"project", 1, 1, Scope::kLanguage, MakeProjectSource},
                         {"libfuzzer", 1, 1, Scope::kLanguage, MakeLibFuzzerSource, false, true}});
  for (const auto& [name, lane] : settings.commands)
    all.push_back({name, 1, 2, Scope::kLanguage, MakeCommandSource, false, endless});
  return all;
}

LaneKind FindLane(const LaneSettings& settings, std::string_view name) {
  Strings names;
  for (const LaneKind& kind : Catalogue(settings)) {
    if (kind.name == name) return kind;
    names.push_back(kind.name);
  }
  Fail("there is no lane '{}'; the lanes are {}", name, Join(names, ", "));
}

std::string LaneKind::Objection(const Dialect& dialect, const LaneSettings& settings) const {
  const TargetSpec& spec = dialect.spec();
  const Language& language = dialect.language();
  const bool is_first = dialect.reference() == spec.languages[0];
  if (make == MakeLibFuzzerSource) {
    if (!spec.libfuzzer)
      return "it is no libFuzzer binary; give one after --, or set `libfuzzer = true`";
    return is_first ? "" : "a libFuzzer binary has one language";
  }
  if (spec.libfuzzer) return "it is a libFuzzer binary, which prints no output";
  if (make == MakeRandomSource && language.grammar() == nullptr)
    return language.name() + " has no grammar";
  if (make == MakeProjectSource && spec.parser) return "it is a parser, which writes no files";
  if (make == MakeProjectSource && spec.project.modes.empty())
    return "it has neither `batch` nor [project]";
  if (make != MakeCommandSource) return "";
  const std::string& wanted = settings.commands.at(name).language;
  return (wanted.empty() ? is_first : wanted == language.name())
             ? ""
             : "the lane writes another language";
}

}  // namespace fuzzd
