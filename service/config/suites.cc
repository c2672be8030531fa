#include "service/config/suites.h"

#include "service/conformance/collection.h"
#include "service/run/corpus_store.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

namespace fs = std::filesystem;

Path WriteSeeds(Session& session, Suite suite) {
  suite.tests.clear();  // They have no inputs, and may not have run.
  const Path folder = session.state() / "fixtures" / AsFileName(suite.name);
  MakeFolders(folder);
  const Paths current =
      Collection::Read(suite, session.stop()).WriteInputs(session.target(), folder);
  for (const Path& file : Paths(fs::directory_iterator(folder), {})) {
    if (!std::ranges::binary_search(current, file)) fs::remove(file);
  }
  return folder;
}

}  // namespace

std::string TargetOfSuite(const Config& config, const Suite& suite) {
  return suite.target.empty() && config.targets.size() == 1 ? config.targets.begin()->first
                                                            : suite.target;
}

std::vector<Suite> SuitesOfTarget(const Config& config, const std::string& target) {
  std::vector<Suite> suites;
  for (const auto& [name, suite] : config.suites) {
    if (TargetOfSuite(config, suite) == target) suites.push_back(suite);
  }
  return suites;
}

Strings SweepRoots(const Config& config, Session& session, const Strings& given) {
  const TargetSpec& spec = session.target().spec();
  Strings roots = CorpusRoots(spec, given, session.state(), session.stop());
  std::vector<Suite> suites = SuitesOfTarget(config, spec.name);
  std::erase_if(suites, [](const Suite& suite) { return !suite.seeds; });
  if (!given.empty() || suites.empty()) return roots;
  if (roots.empty()) {
    for (const std::string& language : spec.languages) {
      if (fs::is_directory(SeedFolder(language))) roots.push_back(SeedFolder(language));
    }
  }
  for (const Suite& suite : suites) roots.push_back(WriteSeeds(session, suite));
  return roots;
}

}  // namespace fuzzd
