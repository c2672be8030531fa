#include <algorithm>

#include "generators/base/error.h"
#include "service/cli/command_line.h"
#include "service/cli/inference.h"
#include "service/run/corpus.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

const Language& LanguageOfFile(const Request& request, const Path& file) {
  if (request.target.languages.size() == 1) return LoadLanguage(request.target.languages[0]);
  Strings locators = request.target.languages;
  const Config config = request.LoadConfig();
  if (!request.target.name.empty()) locators = request.Spec(config, Prefer::kState).languages;
  if (locators.empty()) {
    for (const auto& [name, spec] : config.targets)
      std::ranges::copy(spec.languages, std::back_inserter(locators));
    std::ranges::copy(LearnedProfiles(request.state), std::back_inserter(locators));
    std::ranges::copy(BundledLanguages(), std::back_inserter(locators));
  }
  for (const std::string& locator : locators) {
    if (HasExtension(file, IsProfilePath(locator) ? LoadLanguage(locator).profile().extensions
                                                  : ExtensionsOfBundled(locator)))
      return LoadLanguage(locator);
  }
  Fail("{}: the extension does not tell the language; give --language", file.string());
}

int TreeCommand(const Request& request) {
  const Path file = request.operands[0];
  const Language& language = LanguageOfFile(request, file);
  const Tree tree = language.Parse(ReadSeed(language, file));
  const Profile& profile = language.profile();
  std::vector<size_t> depths(tree.size());
  size_t line = 1;
  size_t counted = 0;
  Json nodes = Json::array();
  std::string text;
  for (NodeId id = kRoot; id < tree.size(); ++id) {
    const Node& node = tree[id];
    if (id != kRoot) depths[id] = depths[node.parent] + 1;
    const size_t at = std::max<size_t>(node.span.begin, counted);
    line += std::ranges::count(SpanOf(std::exchange(counted, at), at).In(tree.text()), '\n');
    Strings roles;
    for (const auto& [role, selector] : {std::pair("atomic", &profile.atomic),
                                         {"no_gaps", &profile.no_gaps},
                                         {"statement", &profile.statements},
                                         {"container", &profile.containers},
                                         {"preamble", &profile.preamble}}) {
      if (selector->Matches(tree, id)) roles.emplace_back(role);
    }
    if (node.error) roles.emplace_back("error");
    if (request.json) {
      nodes.push_back({{"kind", node.kind},
                       {"depth", depths[id]},
                       {"line", line},
                       {"begin", node.span.begin},
                       {"end", node.span.end},
                       {"named", node.named},
                       {"roles", roles}});
      continue;
    }
    text += fmt::format("{:>4}  {:{}}{}", line, "", 2 * depths[id], OneLine(node.kind, 60));
    if (node.token && tree.Text(id) != node.kind) text += "  " + OneLine(tree.Text(id), 60);
    text += roles.empty() ? "\n" : fmt::format("  [{}]\n", Join(roles, ", "));
  }
  Print(request.json
            ? Dump({{"language", language.name()}, {"errors", tree.errors()}, {"nodes", nodes}})
            : text);
  return kExitPassed;
}

}  // namespace

void AddTreeCommand(CommandLine& line) {
  auto& r = line.NewRequest<Request>();
  Flags tree = line.Add(r, "tree", TreeCommand, "Print the node kinds of a file",
                        {"src/main.go", "--language toy/profile.toml a.toy"});
  tree.Operands("FILE", 1, 1, "A source file");
  tree.TargetName();
  tree.Value("--language", r.target.languages, "NAME",
             "A bundled language, or the path of a profile");
}

}  // namespace fuzzd
