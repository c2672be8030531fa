#include <algorithm>

#include "service/conformance/formatting.h"
#include "service/conformance/pages.h"
#include "service/conformance/readers.h"
#include "service/system/source_files.h"

namespace fuzzd {
namespace {

struct PageDirective {
  Choice options;
  std::string variants;
  std::string verifier;
  bool is_fixed_point = false;
};

void TakeSetting(const std::string& key, const std::string& value, PageDirective& directive,
                 Fixture& fixture) {
  if (key == "id" || key == "req") {
    Strings& ids = key == "id" ? fixture.decisions : fixture.requirements;
    ids = Split(value, ',');
    if (std::erase(ids, "") > 0) FailAt(fixture.place, "{}= has an empty id", key);
  } else if (key == "variants") {
    directive.variants = value;
  } else if (key == "verifier") {
    directive.verifier = value;
  } else if (key == "expect") {
    if (value != "fail") FailAt(fixture.place, "expected expect=fail, not expect={}", value);
    fixture.expects_failure = true;
  } else {
    directive.options[key] = value;
  }
}

// `a=1 b="two words" c`.
PageDirective ReadDirective(const std::string& text, Fixture& fixture) {
  static const Regex kWord(R"(((?:[^\s"]|"[^"]*"|")+))");
  static const Regex kAfterComma(R"(,\s+)");
  PageDirective directive;
  Strings seen;
  for (const std::string& word : kWord.Captures(kAfterComma.Replace(text, ","))) {
    const std::string key = word.substr(0, word.find('='));
    const std::string value = word == key ? "" : ReplaceAll(word.substr(key.size() + 1), "\"", "");
    if (Contains(seen, key)) FailAt(fixture.place, "the key '{}' is there twice", key);
    seen.push_back(key);
    if (key == "fixedpoint") {
      if (word != key) FailAt(fixture.place, "fixedpoint takes no value");
      directive.is_fixed_point = true;
    } else if (value.empty()) {
      FailAt(fixture.place, "unknown key '{}'; every key but fixedpoint needs =VALUE", key);
    } else {
      TakeSetting(key, value, directive, fixture);
    }
  }
  return directive;
}

std::string TitleOf(const CodeBlock& fence) {
  static const Regex kTitle(R"(\[(.*)\])");
  const Strings titles = kTitle.Captures(fence.info);
  return titles.empty() ? "" : std::string(Trim(titles[0]));
}

Choice OptionsOf(const CodeBlock& fence, const Location& place) {
  static const Regex kPart(R"(([^\s,]+))");
  static const Regex kEquals(R"(\s*=\s*)");
  static const Regex kSetting("^[^=]+=.");
  const std::string title = TitleOf(fence);
  if (title.empty() || Lower(title) == "after") return {};
  const Strings parts = kPart.Captures(kEquals.Replace(title, "="));
  if (!std::ranges::all_of(parts, [](const std::string& part) { return kSetting.Finds(part); }))
    FailAt(place, "an expectation is titled [After] or [key=value], not [{}]", title);
  return ParseChoice(Join(parts, ","));
}

void CheckGroup(FixtureTrial& trial, const std::vector<Expectation>& expectations,
                bool is_fixed_point) {
  bool any_unchanged = false;
  for (const Expectation& expectation : expectations) {
    const std::string expected = CheckFormatting(trial, expectation).value_or("");
    if (const std::string_view objection = ObjectionToFence(expected); !objection.empty())
      trial.Fail("bless", std::string(objection));
    any_unchanged |= expected == trial.input();
    if (expected == trial.input() && !is_fixed_point)
      trial.FailSetup("unchanged",
                      "the expectation equals the input, so the case shows nothing; make the input "
                      "unformatted, or add `fixedpoint` to the directive");
  }
  trial.MoveTo(trial.fixture().place.line);
  if (is_fixed_point && !any_unchanged)
    trial.FailSetup("unchanged", "it is marked `fixedpoint`, but no expectation equals the input");
}

void ReadGroup(const CodeGroup& group, const Suite& suite, Fixture& fixture) {
  const Location& place = fixture.place;
  const PageDirective directive = ReadDirective(group.directive, fixture);
  if (!group.fault.empty()) FailAt(place, "{}", group.fault);
  if (group.fences.size() < (directive.is_fixed_point ? 1 : 2))
    FailAt(place, "its code group needs a fence for the input, and one for an expectation");
  if (const std::string objection = suite.ObjectionToTool(directive.verifier);
      !directive.verifier.empty() && !objection.empty())
    FailAt(place, "verifier: {}", objection);

  const CodeBlock& input = group.fences[0];
  fixture.input = {input.text, input.info.substr(0, input.info.find_first_of(" \t[{:,"))};
  fixture.choices = {{place.line, directive.options}};
  std::vector<Expectation> expectations;
  bool shows_variant = false;
  for (const CodeBlock& fence : std::span(group.fences).subspan(group.fences.size() > 1 ? 1 : 0)) {
    const Location at{place.file, fence.first};
    Choice options = &fence == &input ? Choice() : OptionsOf(fence, at);
    fixture.choices.emplace_back(fence.first, options);
    shows_variant |= options.contains(directive.variants);
    options.insert(directive.options.begin(), directive.options.end());
    if (options.contains(directive.variants))
      fixture.variants.emplace_back(directive.variants, options.at(directive.variants));
    expectations.push_back({fence.text, at, options, directive.verifier});
  }
  if (!directive.variants.empty() && !shows_variant)
    FailAt(place, "variants={0} needs a fence titled [{0}=VALUE]", directive.variants);
  fixture.check = [expectations, is_fixed_point = directive.is_fixed_point](FixtureTrial& trial) {
    CheckGroup(trial, expectations, is_fixed_point);
  };
}

}  // namespace

std::vector<Fixture> ReadPage(const FoundFile& page, const Suite& suite) {
  Fixture whole{.id = page.name, .form = CaseForm::kPage, .place = {page.path}};
  std::vector<CodeGroup> groups;
  whole.Read([&] {
    if (MayHoldDirectives(ReadFile(page.path)))
      groups = FindCodeGroups(Markdown::Parse(ReadSource(page.path), page.path));
  });
  if (!whole.faults.empty()) return {whole};
  std::vector<Fixture> fixtures;
  std::map<std::string, int> uses;
  for (const CodeGroup& group : groups) {
    Fixture& fixture = fixtures.emplace_back(whole);
    fixture.place.line = group.line;
    fixture.heading = group.heading.text;
    fixture.anchor = group.heading.anchor;
    fixture.Read([&] { ReadGroup(group, suite, fixture); });
    if (!fixture.anchor.empty()) fixture.id += "#" + fixture.anchor;
    if (!fixture.decisions.empty()) fixture.id += ":" + Join(fixture.decisions, ",");
    if (const int use = ++uses[fixture.id]; use > 1) fixture.id += fmt::format(":{}", use);
  }
  return fixtures;
}

}  // namespace fuzzd
