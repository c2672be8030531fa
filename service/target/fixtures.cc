#include "service/target/fixtures.h"
#include <algorithm>
#include <set>

namespace fuzzd {

FixtureFormat FixtureFormat::Read(const Table& table) {
  table.AllowOnly({"input", "options"});
  FixtureFormat format{table.ReadRegex("input"), table.ReadRegex("options")};
  if (!format.input.empty() && format.input.groups() != 1)
    table.Reject("input", "expected a regex with one group, for the input");
  if (!format.options.empty() && format.options.groups() != 1 && format.options.groups() != 2)
    table.Reject("options", "expected a regex with one group, or with two for a key and a value");
  return format;
}

std::string FixtureFormat::InputOf(std::string text) const {
  static const Regex kWord(R"((\w+))");
  const Strings groups = input.Groups(text);
  if (groups.empty()) return text;
  // In ordinary code, a line may look like a fixture's divider by chance.
  const std::string rest = ReplaceAll(text, groups[0], "");
  // An expected output need not repeat the lines that name options.
  Strings lines = Split(groups[0], '\n');
  if (!options.empty())
    std::erase_if(lines, [&](const std::string& line) { return !options.Groups(line).empty(); });
  const Strings words = kWord.Captures(Join(lines, "\n"));
  const Strings others = kWord.Captures(rest);
  const std::set<std::string_view> repeated(others.begin(), others.end());
  const auto count = std::ranges::count_if(
      words, [&](const std::string& word) { return repeated.contains(word); });
  return 4 * count >= 3 * std::ssize(words) ? groups[0] : text;
}

Choice FixtureFormat::ChoiceOf(std::string_view text, const Options& declared,
                               Strings& unknown) const {
  Choice choice;
  if (options.empty()) return choice;
  for (const std::string& line : Split(WithPlainEncoding(text), '\n')) {
    Strings words = Split(ReplaceAll(Join(options.Groups(line), "="), "\t", " "), ' ');
    std::erase(words, "");
    for (size_t i = 0; i < words.size(); ++i) {
      const bool value_follows =
          words[i].starts_with('-') && i + 1 < words.size() && !words[i + 1].starts_with('-');
      const std::string word = value_follows ? words[i] + "=" + words[i + 1] : words[i];
      i += static_cast<size_t>(value_follows);
      if (const auto option = declared.Recognise(word)) {
        choice[option->first] = option->second;
      } else {
        unknown.push_back(word);
      }
    }
  }
  return choice;
}

}  // namespace fuzzd
