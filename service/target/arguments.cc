#include "service/target/arguments.h"

#include <algorithm>
#include <system_error>

namespace fuzzd {
namespace {

// Where a path may start in the word.
std::vector<size_t> PathStarts(const std::string& word) {
  std::vector<size_t> starts = {0};
  for (const char separator : {'=', ':'}) {
    if (const size_t at = word.find(separator); at < word.size() - 1) starts.push_back(at + 1);
  }
  return word.empty() ? std::vector<size_t>() : starts;
}

}  // namespace

std::string_view FlagName(std::string_view word) {
  if (!word.starts_with('-')) return {};
  word = word.substr(0, word.find('='));
  word.remove_prefix(std::min(word.find_first_not_of('-'), word.size()));
  return word.starts_with("no-") ? word.substr(3) : word;
}

std::optional<Path> FileIn(const std::string& word) {
  for (const size_t start : PathStarts(word)) {
    if (word[start] == '/' && IsFile(word.substr(start))) return word.substr(start);
  }
  return std::nullopt;
}

std::string MoveFileIn(const std::string& word, const std::function<Path(const Path&)>& move) {
  const std::optional<Path> file = FileIn(word);
  if (!file) return word;
  return word.substr(0, word.size() - file->native().size()) + move(*file).string();
}

std::string MovePathIn(const std::string& word, const std::function<Path(const Path&)>& move) {
  for (const size_t start : PathStarts(word)) {
    if (word[start] != '/') continue;
    const Path path = word.substr(start);
    if (const Path moved = move(path); moved != path) return word.substr(0, start) + moved.string();
  }
  return word;
}

Strings AnchorArguments(Strings words, const Path& base) {
  for (std::string& word : words) {
    for (const size_t start : PathStarts(word)) {
      const std::string rest = word.substr(start);
      std::error_code ignored;
      const bool folder = HasText(rest, "/") && std::filesystem::is_directory(base / rest, ignored);
      if (rest[0] == '/' || (!folder && !IsFile(base / rest))) continue;
      word = word.substr(0, start) + Absolute(rest, base).string();
      break;
    }
  }
  return words;
}

Strings AnchorCommand(Strings argv, const Path& base) {
  if (argv.empty()) return argv;
  const std::string first = argv[0];
  argv = AnchorArguments(std::move(argv), base);
  argv[0] = HasText(first, "/") && first[0] != '{' ? Absolute(first, base).string() : first;
  return argv;
}

Strings Filled(Strings words, std::string_view placeholder, std::string_view value) {
  for (std::string& word : words) word = ReplaceAll(word, placeholder, value);
  return words;
}

Strings InsertArguments(const Strings& argv, const Strings& args) {
  const bool has_place = Contains(argv, "{args}");
  Strings merged;
  for (const std::string& word : argv) {
    const std::string_view flag = FlagName(word);
    const bool overridden =
        has_place && !flag.empty() && std::ranges::any_of(args, [&](const std::string& arg) {
          // As in --config=key=value, one flag may serve for many settings.
          const size_t key = word.rfind('=');
          return FlagName(arg) == flag &&
                 (key == word.find('=') || arg.starts_with(word.substr(0, key + 1)));
        });
    if (word == "{args}") {
      merged.insert(merged.end(), args.begin(), args.end());
    } else if (!overridden) {
      merged.push_back(word);
    }
  }
  if (!has_place) merged.insert(merged.end(), args.begin(), args.end());
  return merged;
}

}  // namespace fuzzd
