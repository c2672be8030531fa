#include "service/system/source_files.h"

#include <vector>

#include "generators/base/error.h"
#include "service/system/git.h"
#include "service/system/log.h"

namespace fuzzd {

namespace fs = std::filesystem;

void WalkTree(const Path& root, const Stop& stop,
              const std::function<bool(const Path& name, bool is_folder)>& wanted,
              const std::function<void(const Path& name)>& visit,
              const std::function<void(const Path& folder, std::error_code cause)>& passed_over) {
  const IgnoreRules rules(root);
  std::vector<Path> folders = {""};
  while (!folders.empty()) {
    stop.Check();
    const Path folder = std::move(folders.back());
    folders.pop_back();
    std::error_code error;
    const fs::directory_iterator entries(root / folder, error);
    if (error && passed_over) passed_over(root / folder, error);
    if (error && !passed_over)
      LogOnce(
          fmt::format("warning: cannot read {}: {}", (root / folder).string(), error.message()));
    for (const fs::directory_entry& entry : entries) {
      const Path name = folder / entry.path().filename();
      const bool is_folder = entry.is_directory(error);
      if (!wanted(name, is_folder) || rules.Ignores(name, is_folder)) continue;
      if (!is_folder) {
        visit(name);
        continue;
      }
      // A state folder holds copies of the target's own source.
      const bool foreign = name.filename() == ".git" || IsFile(entry.path() / "fuzzd.sqlite");
      if (foreign) continue;
      if (!entry.is_symlink(error)) {
        folders.push_back(name);
      } else if (passed_over) {
        passed_over(entry.path(), {});
      }
    }
  }
}

std::string ReadSource(const Path& path) {
  if (fs::exists(path) && !IsFile(path)) Fail("{} is not a regular file", path.string());
  if (IsFile(path) && fs::file_size(path) > kMaxSourceBytes) {
    Fail("{} is too large: the limit for a source file is {} MiB", path.string(),
         kMaxSourceBytes >> 20);
  }
  std::string text = ReadFile(path);
  if (text.find('\0') != std::string::npos) {
    Fail("{} is binary or UTF-16: it holds a zero byte", path.string());
  }
  if (!IsUtf8(text)) Fail("{} is not UTF-8 text", path.string());
  return text;
}

}  // namespace fuzzd
