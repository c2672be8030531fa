#include "service/lanes/project_folder.h"

#include <algorithm>

#include "generators/base/error.h"

namespace fuzzd {
namespace {

constexpr std::string_view kOpening = "==> ";
constexpr std::string_view kClosing = " <==";

}  // namespace

Project Project::Parse(std::string_view text) {
  const std::string_view head = FirstLine(text);
  const size_t colon = std::min(head.find(':'), head.size());
  Project project{.mode = std::string(head.substr(0, colon)),
                  .rule = std::string(Trim(head.substr(std::min(colon + 1, head.size()))))};
  std::string* file = nullptr;
  for (size_t at = LineEnd(text, 0) + 1; at < text.size();) {
    const std::string_view line = SpanOf(at, LineEnd(text, at)).In(text);
    at += line.size() + 1;
    if (line.starts_with(kOpening) && line.ends_with(kClosing) &&
        line.size() > kOpening.size() + kClosing.size()) {
      const std::string path(SpanOf(kOpening.size(), line.size() - kClosing.size()).In(line));
      if (!StaysInside(path)) Fail("the project's file {} lies outside it", OneLine(path, 100));
      file = &project.files[path];
    } else if (file != nullptr) {
      file->append(line).append("\n");
    }
  }
  return project;
}

std::string Project::ToText() const {
  std::string text = mode + (rule.empty() ? "" : ": " + rule) + "\n";
  for (const auto& [path, bytes] : files)
    text += fmt::format("{}{}{}\n{}", kOpening, path, kClosing, bytes);
  return text;
}

bool Project::Covers(const TargetLanguage& lang, const std::string& path) const {
  return Contains(lang.language().profile().extensions, Path(path).extension().native()) &&
         (mode == "no-arguments" || path.starts_with(lang.spec().project.sources + "/")) &&
         (mode != "files" || !HasText(path, kNotNamed));
}

Strings Project::Command(const TargetLanguage& lang) const {
  const auto& modes = lang.spec().project.modes;
  return modes.contains(mode) ? modes.at(mode) : Strings();
}

Strings Project::Paths(const TargetLanguage& lang) const {
  if (mode == "folder") return {lang.spec().project.sources};
  Strings paths;
  for (const auto& [path, text] : files) {
    if (mode == "files" && Covers(lang, path)) paths.push_back(path);
  }
  return paths;
}

void Project::WriteInto(const Path& folder, const ProjectRules& rules) const {
  for (const auto* all : {&rules.manifest, &files}) {
    for (const auto& [path, text] : *all) {
      MakeFolders((folder / path).parent_path());
      WriteFile(folder / path, text);
    }
  }
}

}  // namespace fuzzd
