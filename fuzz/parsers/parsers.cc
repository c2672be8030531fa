#include "fuzz/parsers/parsers.h"

#include <sys/mman.h>

#include <cmath>
#include <map>
#include <stdexcept>

#include "generators/base/error.h"
#include "generators/probe/label.h"
#include "generators/random/productions.h"
#include "generators/syntax/legality.h"
#include "generators/syntax/normal_form.h"
#include "generators/syntax/seed.h"
#include "service/config/config.h"
#include "service/conformance/pages.h"
#include "service/conformance/yaml.h"
#include "service/finding/baseline.h"
#include "service/lanes/project_folder.h"
#include "service/oracle/instruments.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr std::string_view kProgram = "#if A\nf(a, [1.5, 'b'], {\"c\\\"\"}); // d\n/* e */ (\n";
constexpr std::string_view kJson = R"({"a": [1, "b", {"a": null}], "a": true})";

void Require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

// For the readers that take a path.
Path AsFile(std::string_view bytes) {
  static const Descriptor kFile(memfd_create("input", MFD_CLOEXEC));
  Path path = fmt::format("/proc/self/fd/{}", kFile.get());
  WriteFile(path, bytes);
  return path;
}

void FeedLabel(std::string_view bytes) {
  const std::optional<Label> label = Label::Parse(bytes);
  if (!label) Fail("no label");
  ParseChoice(label->options);
  // An empty kind cannot be printed, but names no probe either.
  if (label->kind.empty()) return;
  Require(Label::Parse(label->ToString()) == label, "a label is read as it was printed");
}

void FeedDuration(std::string_view bytes) {
  ParseDuration(FormatDuration(ParseDuration(std::string(bytes))));
}

void FeedWindow(std::string_view bytes) {
  const auto opening =
      Windows({std::string(bytes)}, absl::UTCTimeZone()).CurrentOrNext(absl::UnixEpoch());
  Require(opening && opening->begin < opening->end, "a window opens before it closes");
}

void FeedToml(std::string_view bytes) { Table::Parse(bytes, "input").ToToml(); }

void FeedConfig(std::string_view bytes) { Config::Load(AsFile(bytes), true); }

void FeedBaseline(std::string_view bytes) { const Baseline baseline(AsFile(bytes)); }

void Survey(const Language& language, std::string_view text) {
  const Tree tree = language.Scan(text);
  ByteOffset end = 0;
  for (const NodeId token : tree.tokens()) {
    Require(end <= tree[token].span.begin && tree[token].span.end <= text.size(),
            "tokens lie in the text, in order");
    end = tree[token].span.end;
  }
  Require(!FirstDifference(tree, tree, language.profile().Combine(std::nullopt)),
          "a program is the same as itself");
  const Seed seed(language, text);
}

void FeedProfile(std::string_view bytes) {
  Survey(Language(Profile::Read(Table::Parse(bytes, "input")), nullptr), kProgram);
}

void FeedLexer(std::string_view bytes) {
  static const Language kLexerOnly(LoadLanguage("cpp").profile(), nullptr);
  Survey(kLexerOnly, bytes);
}

void FeedSource(std::string_view bytes) {
  static const Language& language = LoadLanguage("javascript");
  Survey(language, bytes);
}

void FeedVocabulary(std::string_view bytes) {
  const Vocabulary vocabulary = Vocabulary::Read(Table::Parse(bytes, "input"));
  for (const Shape& shape : vocabulary.nesting) shape.At(3);
  for (const Shape& shape : vocabulary.size) shape.At(3);
  for (const Sort& sort : vocabulary.matrix) {
    for (const Context& context : sort.contexts) context.program.Fill(sort.atom);
  }
}

void FeedIllegal(std::string_view bytes) {
  static const Language& json = LoadLanguage("json");
  static const Tree kTree = json.Parse(kJson);
  const Legality legality(*json.grammar(), bytes, "input");
  legality.Allows(kTree);
  Splice(kJson, legality.Respell(kTree));
}

void FeedGrammar(std::string_view bytes) {
  const Productions productions(bytes);
  for (const auto& [kind, rules] : productions.nodes()) productions.SlotsUnder(kind);
}

void FeedProject(std::string_view bytes) {
  const Project project = Project::Parse(bytes);
  Require(Project::Parse(project.ToText()).files == project.files,
          "a project is read as it was printed");
}

void FeedInstruments(std::string_view bytes) {
  const auto printed = [](std::string_view text) { return Outcome{.output = std::string(text)}; };
  AuditRoots(printed(bytes));
  FlippedDecisions(printed(bytes),
                   printed(R"({"decisions": [{"name": "hug", "at": 3, "choice": 0}]})"));
}

void FeedPage(std::string_view bytes) {
  const Markdown page = Markdown::Parse(bytes, "input");
  std::map<int, std::string> texts;
  for (const CodeGroup& group : FindCodeGroups(page)) {
    if (group.fault.empty() && !group.fences.empty()) texts[group.fences.back().first] = "```\n";
  }
  RewriteFences(bytes, "input", texts);
}

void FeedYaml(std::string_view bytes) { Dump(Yaml::Parse(bytes, "input").root); }

const std::map<std::string, void (*)(std::string_view)> kParsers = {
    {"baseline", FeedBaseline}, {"config", FeedConfig},         {"duration", FeedDuration},
    {"grammar", FeedGrammar},   {"illegal", FeedIllegal},       {"instruments", FeedInstruments},
    {"label", FeedLabel},       {"lexer", FeedLexer},           {"profile", FeedProfile},
    {"project", FeedProject},   {"source", FeedSource},         {"toml", FeedToml},
    {"window", FeedWindow},     {"vocabulary", FeedVocabulary}, {"page", FeedPage},
    {"yaml", FeedYaml},
};

}  // namespace

Strings ParserNames() {
  Strings names;
  for (const auto& [name, parser] : kParsers) names.push_back(name);
  return names;
}

bool FeedParser(const std::string& name, std::string_view bytes) {
  try {
    kParsers.at(name)(bytes);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace fuzzd
