#include "service/conformance/gates.h"
#include "service/conformance/markdown.h"
#include "service/system/source_files.h"

namespace fuzzd {
namespace {

// "3.1" for "03.01", and empty if the pattern finds none.
std::string NumberIn(const std::string& text, const Regex& pattern) {
  static const Regex kZeros(R"(\b0+(\d))");
  const Strings found = pattern.Captures(text);
  return found.empty() ? "" : kZeros.Replace(found[0], R"(\1)");
}

std::multimap<std::string, int> EntriesOf(const Path& file) {
  static const Regex kLeading(R"(^(\d+(?:\.\d+)*))");
  const Markdown page = Markdown::Parse(ReadSource(file), file);
  std::multimap<std::string, int> entries;
  for (const Heading& heading : page.headings) {
    if (const std::string number = NumberIn(heading.text, kLeading); !number.empty())
      entries.emplace(number, heading.line);
  }
  if (!entries.empty()) return entries;
  for (const auto& [line, number] : page.numbered) entries.emplace(std::to_string(number), line);
  if (entries.empty()) FailAt({file}, "it has neither numbered headings nor a numbered list");
  return entries;
}

}  // namespace

void CheckCatalogue(const SuiteGate& gate, const Path& folder, const Path& page) {
  static const Regex kFirst(R"((\d+(?:\.\d+)*))");
  const std::multimap<std::string, int> entries = EntriesOf(page);
  std::map<std::string, const Fixture*> pairs;
  for (const Fixture& pair : gate.collection.fixtures) {
    if (pair.form != CaseForm::kPair || !IsWithin(pair.place.file, folder)) continue;
    const std::string number = NumberIn(pair.link_name, kFirst);
    if (!entries.contains(number)) {
      gate.Report(pair.place, "{} has no numbered entry in {}", pair.id, page.string());
    } else if (const auto [first, is_new] = pairs.emplace(number, &pair); !is_new) {
      gate.Report(pair.place, "{} and {} are both for entry {}", pair.id, first->second->id,
                  number);
    }
  }
  for (const auto& [number, line] : entries) {
    if (entries.lower_bound(number)->second != line) {
      gate.Report({page, line}, "entry {} is there twice", number);
    } else if (!pairs.contains(number)) {
      gate.Report({page, line}, "entry {} has no pair in {}", number, folder.string());
    }
  }
}

}  // namespace fuzzd
