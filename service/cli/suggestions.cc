#include "service/cli/suggestions.h"

#include "service/cli/request.h"
#include "service/store/pins.h"
#include "service/store/search.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

void ReadFlag(const Strings& words, const std::string& flag, std::string& value) {
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] == flag && i + 1 < words.size()) value = words[i + 1];
    if (words[i].starts_with(flag + "=")) value = words[i].substr(flag.size() + 1);
  }
}

}  // namespace

Strings Suggest(const std::string& name, const Strings& words) {
  Request request;
  ReadFlag(words, "--state", request.state);
  ReadFlag(words, "--config", request.config_file);
  ReadFlag(words, "--target", request.target.name);
  if (name == "--language") return BundledLanguages();
  if (name == "--oracle") return OracleNames();
  Strings values;
  if (name == "--target" || name == "--reference") {
    Database db = request.OpenState();
    values = ListTargets(db);
    for (const std::string& preset : PresetNames()) values.push_back(preset);
    for (const auto& [target, spec] : request.LoadConfig().targets) values.push_back(target);
  } else if (name == "--lane") {
    for (const LaneKind& lane : Catalogue(request.LoadConfig().sweep.settings))
      values.push_back(lane.name);
  } else if (name == "--suite") {
    for (const auto& [suite, settings] : request.LoadConfig().suites) values.push_back(suite);
  } else if (name == "ID" || name == "LABEL") {
    Database db = request.OpenState();
    for (const Finding& finding : ListFindings(db, {.target = request.target.name, .shrunk = true}))
      values.push_back(finding.id);
  }
  return values;
}

}  // namespace fuzzd
