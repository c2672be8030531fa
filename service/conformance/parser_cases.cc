#include <algorithm>
#include <cmath>

#include "service/conformance/readers.h"
#include "service/conformance/trial.h"
#include "service/conformance/yaml.h"
#include "service/system/source_files.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxStreamedScalars = 10'000;
constexpr size_t kPrefixesAtOnce = 32;

const Strings kTellingFields = {"id", "input", "ast", "pages", "diagnostics", "streaming"};
const Strings kOtherFields = {"section", "description", "requirements", "language"};

struct ExpectedDiagnostic {
  Json code;
  Json level;  // Null for any.
};

struct ExpectedTree {
  std::optional<Json> tree;
  bool is_all_pages = false;  // Or else the first page's children.
  std::vector<ExpectedDiagnostic> diagnostics;
  int tree_line = 0;
  int diagnostics_line = 0;
};

struct ParserCase {
  ExpectedTree whole;
  int streaming_line = 0;  // 0 if it is not streamed.
  std::multimap<size_t, ExpectedTree> checkpoints;
};

// JSON has no such numbers, so a parser prints null for them, as JavaScript does, or their names.
std::optional<std::string> DepartureFromNonFinite(double expected, const Json& actual,
                                                  const std::string& path) {
  const std::string name = std::isnan(expected) ? "NaN" : expected < 0 ? "-Infinity" : "Infinity";
  if (actual.is_null() || actual == name) return std::nullopt;
  return fmt::format("{} is {}; expected the number {}, as null or \"{}\"", path, Brief(actual),
                     name, name);
}

// The first place at which `expected` is no deep subset of `actual`.
std::optional<std::string> Departure(const Json& expected, const Json& actual,
                                     const std::string& path) {
  if (expected.is_object() && actual.is_object()) {
    for (const auto& [key, value] : expected.items()) {
      const std::string member = fmt::format("{}.{}", path, key);
      if (!actual.contains(key))
        return fmt::format("{} is missing; expected {}", member, Brief(value));
      if (auto found = Departure(value, actual[key], member)) return found;
    }
    return std::nullopt;
  }
  if (expected.is_array() && actual.is_array()) {
    if (expected.size() != actual.size())
      return fmt::format("{} has {}; expected {}", path, Count(std::ssize(actual), "item"),
                         expected.size());
    for (size_t i = 0; i < expected.size(); ++i) {
      if (auto found = Departure(expected[i], actual[i], fmt::format("{}[{}]", path, i)))
        return found;
    }
    return std::nullopt;
  }
  if (expected.is_number_float() && !std::isfinite(expected.get<double>()))
    return DepartureFromNonFinite(expected.get<double>(), actual, path);
  if (expected == actual) return std::nullopt;
  return fmt::format("{} is {}; expected {}", path, Brief(actual), Brief(expected));
}

// Without the extra keys, which would bury the difference.
Json Pruned(const Json& actual, const Json& expected) {
  Json pruned = actual.is_object() ? Json::object() : Json::array();
  if (actual.is_object() && expected.is_object()) {
    for (const auto& [key, value] : expected.items()) {
      if (actual.contains(key)) pruned[key] = Pruned(actual[key], value);
    }
    return pruned;
  }
  if (!actual.is_array() || !expected.is_array()) return actual;
  for (size_t i = 0; i < actual.size(); ++i)
    pruned.push_back(i < expected.size() ? Pruned(actual[i], expected[i]) : actual[i]);
  return pruned;
}

const Json& ListAt(const Json& json, const std::string& pointer, std::string_view key) {
  const Json* list = FindPointer(json, pointer);
  if (list == nullptr || !list->is_array())
    Fail("it has no list at '{}'; see `{}` in the target's `tree`", pointer, key);
  return *list;
}

void CheckNodes(FixtureTrial& trial, const ExpectedTree& expected, const Json& answer,
                const std::string& when) {
  if (!expected.tree) return;
  const TreeRules& rules = trial.lang().spec().tree;
  const Json& pages = ListAt(answer, rules.pages, "pages");
  const Json& actual =
      expected.is_all_pages || pages.empty() ? pages : ListAt(pages[0], rules.children, "children");
  const std::string name = expected.is_all_pages ? "pages" : "ast";
  if (const auto found = Departure(*expected.tree, actual, name))
    trial.Fail("tree", when + *found,
               Mismatch{Dump(*expected.tree), Dump(Pruned(actual, *expected.tree)), "json"});
}

std::string DescribeDiagnostics(const std::vector<ExpectedDiagnostic>& diagnostics) {
  Strings names;
  for (const auto& [code, level] : diagnostics)
    names.push_back(Brief(code) + (level.is_null() ? "" : fmt::format(" ({})", Brief(level))));
  return Join(names, ", ");
}

void CheckDiagnostics(FixtureTrial& trial, const ExpectedTree& expected, const Json& answer,
                      const std::string& when) {
  const TreeRules& rules = trial.lang().spec().tree;
  const auto at = [](const Json& json, const std::string& pointer) {
    const Json* found = FindPointer(json, pointer);
    return found == nullptr ? Json() : *found;
  };
  std::vector<ExpectedDiagnostic> extra;
  if (!at(answer, rules.diagnostics).is_null()) {
    for (const Json& one : ListAt(answer, rules.diagnostics, "diagnostics"))
      extra.push_back({at(one, rules.code), at(one, rules.level)});
  }
  // One that takes any level must not use up the match of one that names it.
  std::vector<ExpectedDiagnostic> wanted = expected.diagnostics;
  std::ranges::stable_partition(wanted, [](const auto& one) { return !one.level.is_null(); });
  std::vector<ExpectedDiagnostic> missing;
  for (const ExpectedDiagnostic& one : wanted) {
    const auto match = std::ranges::find_if(extra, [&](const ExpectedDiagnostic& other) {
      return other.code == one.code && (one.level.is_null() || other.level == one.level);
    });
    if (match == extra.end()) {
      missing.push_back(one);
    } else {
      extra.erase(match);
    }
  }
  Strings parts;
  if (!missing.empty()) parts.push_back("missing " + DescribeDiagnostics(missing));
  if (!extra.empty()) parts.push_back("unexpected " + DescribeDiagnostics(extra));
  if (!parts.empty()) trial.Fail("diagnostics", when + Join(parts, "; "));
}

// `when` opens each message.
void CheckTree(FixtureTrial& trial, const ExpectedTree& expected, const std::string& output,
               const std::string& when) {
  try {
    const Json answer = ParseJson(output);
    trial.MoveTo(expected.tree_line);
    CheckNodes(trial, expected, answer, when);
    trial.MoveTo(expected.diagnostics_line);
    CheckDiagnostics(trial, expected, answer, when);
  } catch (const Error& error) {
    trial.Fail("runs", fmt::format("{}the output is no JSON tree: {}", when, error.what()));
  }
}

// The length in bytes of each prefix of whole scalars.
std::vector<size_t> PrefixSizes(std::string_view text) {
  std::vector<size_t> sizes;
  for (size_t at = 0; at <= text.size(); ++at) {
    if (at == text.size() || (static_cast<unsigned char>(text[at]) & 0xC0) != 0x80)
      sizes.push_back(at);
  }
  return sizes;
}

// Returns whether the prefix parses, and the same each time.
bool CheckPrefix(FixtureTrial& trial, const std::string& when, const Outcome& first,
                 const Outcome& second) {
  for (const Outcome* outcome : {&first, &second}) {
    if (outcome->ok() && Json::accept(outcome->output)) continue;
    trial.Fail("streaming", when + (outcome->ok() ? "the output is not JSON"
                                                  : "it fails with " + DescribeFailure(*outcome)));
    return false;
  }
  if (first.output == second.output) return true;
  trial.Fail("streaming", when + "a second parse gives another answer",
             Mismatch{first.output, second.output, "json"});
  return false;
}

void CheckStream(FixtureTrial& trial, Runner& parser, const ParserCase& expected) {
  const std::vector<size_t> sizes = PrefixSizes(trial.input());
  for (size_t start = 0; start < sizes.size(); start += kPrefixesAtOnce) {
    std::vector<std::string_view> prefixes;
    for (size_t at = start; at < std::min(start + kPrefixesAtOnce, sizes.size()); ++at)
      prefixes.emplace_back(trial.input().data(), sizes[at]);
    const std::vector<OutcomePtr> firsts = parser.Ask(prefixes, {.fresh = true});
    const std::vector<OutcomePtr> seconds = parser.Ask(prefixes, {.fresh = true});
    for (size_t i = 0; i < prefixes.size(); ++i) {
      const std::string when = fmt::format("at {}: ", start + i);
      trial.MoveTo(expected.streaming_line);
      if (!CheckPrefix(trial, when, *firsts[i], *seconds[i])) return;
      for (auto [point, end] = expected.checkpoints.equal_range(start + i); point != end; ++point)
        CheckTree(trial, point->second, firsts[i]->output, when);
    }
  }
}

void CheckParse(FixtureTrial& trial, const ParserCase& expected) {
  Runner& parser = *trial.JudgeFor({}).formatter;
  const OutcomePtr outcome = parser.AskOne(trial.input());
  if (!outcome->ok()) {
    trial.Fail("runs", "the target fails with " + DescribeFailure(*outcome));
    return;
  }
  trial.CheckInvariants(outcome->output);
  CheckTree(trial, expected.whole, outcome->output, "");
  if (expected.streaming_line != 0) CheckStream(trial, parser, expected);
}

class FixtureReader {
 public:
  FixtureReader(const Yaml& yaml, Fixture& fixture, Problems& warnings)
      : yaml_(yaml), root_(yaml.root), fixture_(fixture), warnings_(warnings) {}

  void Read() {
    const std::string stem = std::exchange(fixture_.id, Word("id"));
    if (fixture_.id.empty()) {
      fixture_.id = stem;
      FailAt(At("id"), "a fixture needs an id");
    }
    fixture_.place = At("id");
    if (fixture_.id != stem)
      Warn("id", fmt::format("the id {} is not the file's name", Word("id")));
    WarnOfUnknown(root_, kTellingFields, kOtherFields, "");
    for (const Json& id : List(root_, "requirements", "requirements"))
      fixture_.requirements.push_back(TextOf(id));
    if (!root_.contains("input") || !root_["input"].is_string())
      FailAt(At("input"), "input: expected a string; put it in quotes, or after |");
    const std::string input = root_["input"];
    fixture_.input = {input, Word("language")};

    ParserCase expected{ReadExpected(root_, "")};
    if (root_.contains("streaming")) ReadStreaming(root_["streaming"], input, expected);
    if (!expected.whole.tree && !root_.contains("diagnostics") && !root_.contains("streaming"))
      FailAt(At("input"), "it expects nothing; give ast, pages or diagnostics");
    fixture_.check = [expected](FixtureTrial& trial) { CheckParse(trial, expected); };
  }

 private:
  static std::string TextOf(const Json& scalar) {
    return scalar.is_string() ? scalar.get<std::string>() : scalar.dump();
  }

  Location At(const std::string& key) const {
    return {fixture_.place.file, yaml_.lines.contains(key) ? yaml_.lines.at(key) : 1};
  }

  void Warn(const std::string& key, std::string message) {
    warnings_.push_back({"fixtures", At(key), std::move(message), true});
  }

  void WarnOfUnknown(const Json& fields, const Strings& some, const Strings& others,
                     const std::string& under) {
    for (const auto& [key, value] : fields.items()) {
      if (!Contains(some, key) && !Contains(others, key))
        Warn(under.empty() ? key : under, fmt::format("unknown field '{}'", key));
    }
  }

  std::string Word(const std::string& key) const {
    const Json value = root_.value(key, Json());
    if (value.is_structured()) FailAt(At(key), "{}: expected a string", key);
    return value.is_null() ? "" : TextOf(value);
  }

  // `under` is the outermost key, which gives the line.
  Json List(const Json& fields, const std::string& key, const std::string& under) const {
    Json list = fields.value(key, Json());
    if (!list.is_null() && !list.is_array()) FailAt(At(under), "{}: expected a list", key);
    return list.is_null() ? Json::array() : list;
  }

  ExpectedTree ReadExpected(const Json& fields, const std::string& under) {
    const auto outer = [&](const std::string& key) { return under.empty() ? key : under; };
    const std::string key = fields.contains("pages") ? "pages" : "ast";
    ExpectedTree expected{.is_all_pages = key == "pages",
                          .tree_line = At(outer(key)).line,
                          .diagnostics_line = At(outer("diagnostics")).line};
    if (fields.contains(key)) expected.tree = List(fields, key, outer(key));
    if (fields.contains("pages") && fields.contains("ast"))
      Warn(outer("ast"), "it has both ast and pages; pages wins");
    for (const Json& one : List(fields, "diagnostics", outer("diagnostics"))) {
      if (!one.is_object() || !one.contains("code"))
        FailAt(At(outer("diagnostics")), "diagnostics: each needs a code and a level");
      expected.diagnostics.push_back({one["code"], one.value("level", Json())});
      fixture_.codes.push_back(TextOf(one["code"]));
    }
    return expected;
  }

  void ReadStreaming(const Json& streaming, std::string_view input, ParserCase& expected) {
    const Location place = At("streaming");
    if (!streaming.is_object() || streaming.value("unit", Json()) != "unicode-scalar")
      FailAt(place, "streaming: expected `unit: unicode-scalar`");
    WarnOfUnknown(streaming, {"unit", "checkpoints"}, {}, "streaming");
    const size_t scalars = PrefixSizes(input).size() - 1;
    if (scalars > kMaxStreamedScalars)
      FailAt(place, "streaming: the input has more than {} scalars", kMaxStreamedScalars);
    expected.streaming_line = place.line;
    for (const Json& point : List(streaming, "checkpoints", "streaming")) {
      const Json at = point.is_object() ? point.value("at", Json()) : Json();
      if (!at.is_number_integer() || at.get<size_t>() > scalars)
        FailAt(place, "streaming: a checkpoint is at {}; expected 0 to {}", Brief(at), scalars);
      WarnOfUnknown(point, {"at", "ast", "pages", "diagnostics"}, {"description"}, "streaming");
      expected.checkpoints.emplace(at.get<size_t>(), ReadExpected(point, "streaming"));
    }
  }

  const Yaml& yaml_;
  const Json& root_;
  Fixture& fixture_;
  Problems& warnings_;
};

}  // namespace

std::optional<Fixture> ReadParserFixture(const Path& file, Problems& warnings) {
  Fixture fixture{.id = file.stem(), .form = CaseForm::kParser, .place = {file}, .files = {file}};
  bool is_fixture = true;
  fixture.Read([&] {
    const Yaml yaml = Yaml::Parse(ReadSource(file), file);
    if (yaml.root.is_null()) FailAt({file, 1}, "the file is empty");
    const Json& first = yaml.root.is_array() && !yaml.root.empty() ? yaml.root[0] : yaml.root;
    is_fixture = !first.is_object() ||
                 std::ranges::any_of(kTellingFields,
                                     [&](const std::string& key) { return first.contains(key); });
    if (!is_fixture) return;
    if (!yaml.root.is_object()) FailAt({file, 1}, "expected a mapping with id and input");
    if (yaml.second_document != 0)
      FailAt({file, yaml.second_document}, "a second document; a fixture is one document");
    FixtureReader(yaml, fixture, warnings).Read();
  });
  if (is_fixture) return fixture;
  warnings.push_back({"fixtures", {file}, "it has no field of a fixture, so it is left out", true});
  return std::nullopt;
}

}  // namespace fuzzd
