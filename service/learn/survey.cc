#include "service/learn/survey.h"

#include <algorithm>
#include <map>

#include "generators/base/hash.h"
#include "service/learn/formatter.h"
#include "service/run/corpus.h"
#include "service/system/source_files.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr size_t kLargestFile = 64 << 10;

std::vector<Path> FilesUnder(const Strings& roots, const Strings& exclude, const Stop& stop) {
  std::vector<Path> files;
  for (const Path root : roots) {
    if (!std::filesystem::exists(root)) Fail("{}: no such file or folder", root.string());
    if (!std::filesystem::is_directory(root)) {
      files.push_back(root);
      continue;
    }
    WalkTree(
        root, stop,
        [&](const Path& name, bool /*is_folder*/) { return !IsExcluded(exclude, root / name); },
        [&](const Path& name) { files.push_back(root / name); });
  }
  std::erase_if(files, [](const Path& file) {
    const std::string name = "a" + file.extension().native();
    return name.size() < 3 || name != AsFileName(name);
  });
  std::ranges::sort(files, {}, [](const Path& file) {
    return std::pair(Hash64(file.filename().native()), file);
  });
  return files;
}

bool HoldsMostWords(std::string_view output, std::string_view input) {
  static const Regex kWord(R"((\w{2,}))");
  const Strings words = kWord.Captures(input);
  return !Trim(output).empty() &&
         2 * std::ranges::count_if(
                 words, [&](const std::string& word) { return HasText(output, word); }) >=
             std::ssize(words);
}

}  // namespace

Strings Calling::Command(Strings given) const {
  if (adds_path) given.emplace_back(kPathPlaceholder);
  return given;
}

TargetSpec Calling::AppliedTo(const TargetSpec& spec) const {
  return spec.With(
      fmt::format("command = {}\nin_place = {}", ToTomlList(Command(spec.tool.command)), in_place));
}

std::vector<FileGroup> GroupFiles(const Strings& roots, const Strings& exclude, bool knows_bundled,
                                  const Stop& stop) {
  std::map<std::string, Strings> bundled;
  for (const std::string& name : knows_bundled ? BundledLanguages() : Strings())
    bundled[name] = ExtensionsOfBundled(name);
  std::map<std::string, FileGroup> by_name;
  for (const Path& file : FilesUnder(roots, exclude, stop)) {
    Strings names;
    for (const auto& [name, extensions] : bundled) {
      if (HasExtension(file, extensions)) names.push_back(name);
    }
    const bool is_bundled = !names.empty();
    if (!is_bundled) names = {Lower(file.extension().native())};
    for (const std::string& name : names) {
      FileGroup& group =
          by_name.try_emplace(name, FileGroup{is_bundled ? name : "", file.extension()})
              .first->second;
      group.files.push_back(file);
      std::error_code unreadable;
      group.bytes += std::min<uint64_t>(std::filesystem::file_size(file, unreadable), kLargestFile);
    }
  }
  std::vector<FileGroup> groups;
  groups.reserve(by_name.size());
  for (auto& [name, group] : by_name) groups.push_back(std::move(group));
  if (groups.empty()) Fail("there is no file with an extension in {}", Join(roots, ", "));
  std::ranges::stable_sort(groups, std::greater(), &FileGroup::bytes);
  return groups;
}

Strings ReadSome(const FileGroup& group, size_t most, size_t most_bytes) {
  Strings texts;
  Strings large;
  size_t bytes = 0;
  for (const Path& file : group.files) {
    if (texts.size() == most || bytes > most_bytes) break;
    std::string text;
    // The sweep warns of those that cannot be read.
    if (!TroubleWith([&] { text = WithPlainEncoding(ReadSource(file)); }).empty() ||
        Trim(text).empty())
      continue;
    if (text.size() <= kLargestFile) {
      bytes += texts.emplace_back(std::move(text)).size();
    } else if (large.size() < 2) {
      large.push_back(std::move(text));
    }
  }
  return texts.empty() ? large : texts;
}

Calling FindCalling(const TargetSpec& spec, const std::string& file_name, const Strings& texts,
                    Stop& stop) {
  std::string complaint;
  for (const bool adds_path : {false, true}) {
    if (adds_path && HasText(Join(spec.tool.command, " "), kPathPlaceholder)) break;
    Calling calling{adds_path};
    const Formatter formatter(calling.AppliedTo(spec), file_name, 1, stop);
    size_t taken = 0;
    for (const std::string& text : texts) {
      // A file that is formatted already would not show that it is rewritten.
      Outcome outcome = formatter.RunAlone(text + "  \n\n\n");
      if (outcome.kind == Outcome::Kind::kHung) {
        if (complaint.empty()) complaint = outcome.ending;
        break;
      }
      if (!outcome.ok()) outcome = formatter.RunAlone(text);
      calling.in_place |= outcome.ok() && outcome.rewrote_file;
      taken += static_cast<size_t>(outcome.ok() &&
                                   (outcome.rewrote_file || HoldsMostWords(outcome.output, text)));
      if (3 * taken > texts.size()) return calling;
      if (complaint.empty() && !outcome.ok())
        complaint =
            outcome.ending +
            (Trim(outcome.message).empty() ? "" : ": " + OneLine(Trim(outcome.message), 200));
    }
  }
  throw Error(texts.empty()       ? "all are empty, or not UTF-8 text"
              : complaint.empty() ? "it neither prints the program nor rewrites the file"
                                  : complaint);
}

}  // namespace fuzzd
