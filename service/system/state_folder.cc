#include "service/system/state_folder.h"

#include <algorithm>
#include <vector>

#include "generators/base/error.h"

namespace fuzzd {
namespace {

namespace fs = std::filesystem;

// All that a state holds, and what a mount or a checkout adds to an empty folder.
bool IsOwn(const Path& entry, bool is_state) {
  static const Regex kEarly(
      R"(^((turn\.|daemon\.)?lock|token|conform|worker|learned|lost\+found|\.git(keep|ignore)|\.fuzzd-draft-.*|\.cache)$)");
  static const Regex kLater(
      R"(^((fuzzd|cache)\.sqlite(-\w+)?|pins|corpora|quarantine|fixtures|projects|libfuzzer)$)");
  const std::string name = entry.filename();
  return kEarly.Finds(name) || (is_state && kLater.Finds(name));
}

void CloseToOthers(const Path& path) {
  std::error_code not_ours;
  if ((fs::status(path, not_ours).permissions() & fs::perms::others_all) != fs::perms::none)
    fs::permissions(path, fs::perms::others_all, fs::perm_options::remove, not_ours);
}

}  // namespace

bool IsStateFolder(const Path& folder) {
  return IsFile(folder / "fuzzd.sqlite") || IsFile(folder / "turn.lock");
}

void ClaimStateFolder(const Path& folder) {
  if (std::error_code ignored; !fs::exists(folder, ignored)) {
    MakeFolders(folder);
    fs::permissions(folder, fs::perms::owner_all, ignored);
  }
  std::error_code error;
  const std::vector<Path> entries(fs::directory_iterator(folder, error), {});
  if (error) Fail("cannot use {} as the state folder: {}", folder.string(), error.message());
  const bool is_state = IsStateFolder(folder);
  const auto foreign =
      std::ranges::find_if(entries, [&](const Path& entry) { return !IsOwn(entry, is_state); });
  if (foreign == entries.end()) return CloseToOthers(folder);
  if (!is_state) {
    Fail("{} holds other things, such as {}; give --state a folder of its own", folder.string(),
         foreign->filename().string());
  }
  // The folder is the user's too, and so may be any folder within it.
  for (const Path& entry : entries) {
    if (IsOwn(entry, true) && IsFile(entry)) CloseToOthers(entry);
  }
}

}  // namespace fuzzd
