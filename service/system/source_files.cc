#include "service/system/source_files.h"

#include <deque>
#include <memory>
#include <set>

#include "generators/base/error.h"
#include "service/system/fetched_tree.h"
#include "service/system/git.h"
#include "service/system/log.h"

namespace fuzzd {

namespace {

namespace fs = std::filesystem;

struct Folder {
  Path name;
  // The rules in force, null for none, and its path within the folder that they are of.
  std::shared_ptr<const IgnoreRules> rules;
  Path within;
  bool has_own_rules = false;
};

void WarnOfUnreadable(const Path& folder, std::error_code cause) {
  LogOnce(fmt::format("warning: cannot read {}: {}", Printable(folder.native()), cause.message()));
}

}  // namespace

void WalkTree(const Path& root, const Stop& stop,
              const std::function<bool(const Path& name, bool is_folder)>& wanted,
              const std::function<void(const Path& name)>& visit,
              const std::function<void(const Path& folder, std::error_code cause)>& passed_over) {
  const auto report = passed_over ? passed_over : WarnOfUnreadable;
  const bool is_fetched = LeftOutOfFetched(root).has_value();
  std::set<Path> entered;
  // Links wait at the back, so that a folder is known by its own name if it has one here.
  std::deque<Folder> folders = {{.has_own_rules = true}};
  while (!folders.empty()) {
    stop.Check();
    Folder folder = std::move(folders.front());
    folders.pop_front();
    const Path path = root / folder.name;
    std::error_code error;
    const std::set<fs::directory_entry> entries(fs::directory_iterator(path, error), {});
    if (error) report(path, error);
    if (error || !entered.insert(fs::canonical(path)).second) continue;
    if (!is_fetched && (folder.has_own_rules || fs::exists(path / ".git", error)))
      folder = {folder.name, std::make_shared<IgnoreRules>(path)};
    for (const fs::directory_entry& entry : entries) {
      const Path name = folder.name / entry.path().filename();
      const Path within = folder.within / entry.path().filename();
      const bool is_link = entry.is_symlink(error);
      const bool is_folder = entry.is_directory(error);
      // A link that leads nowhere may have been meant for a folder.
      const bool is_lost = error && !name.has_extension();
      if (!wanted(name, is_folder || is_lost) ||
          (folder.rules && folder.rules->Ignores(within, is_folder || is_lost)))
        continue;
      if (is_lost) {
        report(entry.path(), error);
      } else if (!is_folder) {
        visit(name);
      } else if (name.filename() != ".git" && !IsFile(entry.path() / "fuzzd.sqlite")) {
        // A state folder holds copies of the target's own source.
        folders.insert(is_link ? folders.end() : folders.begin(),
                       {name, folder.rules, within, is_link});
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
