#include "service/target/pin_store.h"

#include <unistd.h>

#include <algorithm>
#include <system_error>
#include <vector>

#include "generators/base/error.h"

namespace fuzzd {
namespace {

namespace fs = std::filesystem;
using Role = PinnedFile::Role;

constexpr uintmax_t kRememberHashFrom = 1 << 20;
constexpr size_t kMaxNeighbours = 300;

std::vector<Path> List(const Path& folder) {
  std::error_code ignored;
  return {fs::directory_iterator(folder, ignored), {}};
}

// Those that are named by a hash or a stamp. A state may share its folder with a user's files.
std::vector<Path> ListOwn(const Path& folder) {
  static const Regex kOwn(R"(^([0-9a-f]{64}|\d+-\d+-\d+-\d+\.\d+-\d+\.\d+)(\.\d+\.new)?$)");
  std::vector<Path> entries = List(folder);
  std::erase_if(entries, [](const Path& entry) { return !kOwn.Finds(entry.filename().native()); });
  return entries;
}

void Link(const Pin& pin, const Path& original) {
  std::error_code exists;
  fs::create_symlink(original, pin.folder / "root" / original.relative_path(), exists);
}

}  // namespace

std::string PinStore::Hash(const Path& file) const {
  if (fs::file_size(file) < kRememberHashFrom) return HashFile(file);
  const Path note = folder_ / "hashes" / FileStamp(file);
  if (IsFile(note)) return ReadFile(note);
  std::string hash = HashFile(file);
  ReplaceFile(note, hash);
  return hash;
}

void PinStore::Copy(const Pin& pin, const PinnedFile& file) const {
  const Path object = folder_ / "objects" / file.hash;
  if (!IsFile(object)) {
    MakeFolders(object.parent_path());
    const Path draft = fmt::format("{}.{}.new", object.string(), getpid());
    fs::copy_file(file.path, draft, fs::copy_options::overwrite_existing);
    if (Hash(file.path) != file.hash || fs::file_size(draft) != fs::file_size(file.path)) {
      Fail("{} changed while it was being pinned; run again once the build has finished",
           file.path.string());
    }
    fs::permissions(draft, static_cast<fs::perms>(0555));
    fs::rename(draft, object);
  }
  const Path kept = pin.KeptPath(file);
  // A link to a neighbour must not lead the copy out of the pin's folder.
  for (Path part = kept; part != pin.folder; part = part.parent_path()) {
    if (fs::is_symlink(part)) fs::remove(part);
  }
  if (IsFile(kept) && fs::equivalent(kept, object)) return;
  MakeFolders(kept.parent_path());
  fs::remove(kept);
  fs::create_hard_link(object, kept);
}

// A script may load files beside it that nobody pinned. Links let the copy find the same ones.
// Returns false if there are too many.
bool PinStore::LinkNeighbours(const Pin& pin, const PinnedFile& file) const {
  const Path home = file.path.parent_path();
  for (Path above = home; above.has_relative_path(); above = above.parent_path()) {
    for (const char* name : {"node_modules", "package.json"}) {
      if (fs::exists(above / name)) Link(pin, above / name);
    }
  }
  if (file.role == Role::kExecutable && !pin.package_roots.empty()) return true;
  for (const Path& folder : {home, home.parent_path()}) {
    const std::vector<Path> neighbours = List(folder);
    if (neighbours.size() > kMaxNeighbours) return folder != home;
    if (!folder.has_relative_path()) break;
    for (const Path& neighbour : neighbours) {
      if (!IsWithin(folder_, neighbour)) Link(pin, neighbour);
    }
  }
  return true;
}

void PinStore::Keep(Pin& pin, const std::function<bool(const Pin&)>& behaves_the_same,
                    const Stop& stop) const {
  Pin copy = pin;
  copy.folder = folder_ / pin.hash;
  for (PinnedFile& file : copy.files) {
    file.kept = file.CanBeKept();
    if (file.kept) Copy(copy, file);
  }
  bool runs = true;
  for (const PinnedFile& file : copy.files) {
    const bool script = file.role == Role::kExecutable && !pin.interpreter.empty();
    if (script || file.role == Role::kArgument) runs = runs && LinkNeighbours(copy, file);
  }
  if (!runs || !behaves_the_same(copy)) {
    fs::remove_all(copy.folder);
    return;
  }
  // An absolute RPATH wins over LD_LIBRARY_PATH, and the loader then takes the original.
  for (const auto& [name, path] :
       ListLibraries(copy.KeptPath(copy.files[0]), copy.Environment({}), stop)) {
    const auto file = std::ranges::find(copy.files, name, &PinnedFile::name);
    if (file != copy.files.end() && !IsWithin(path, folder_)) {
      file->kept = false;
    }
  }
  pin = std::move(copy);
}

void PinStore::Restore(Pin& pin) const {
  pin.folder = folder_ / pin.hash;
  for (const PinnedFile& file : pin.files) {
    if (file.kept && !IsFile(pin.KeptPath(file))) {
      Fail("pin {} cannot be run: it has been pruned", pin.ShortHash());
    }
    const bool uses_original = file.role == Role::kDeclared || !file.kept;
    // A newer interpreter or C library is the nearest that is left to run it with.
    if (uses_original && !file.BelongsToMachine() &&
        (!IsFile(file.path) || Hash(file.path) != file.hash)) {
      Fail("pin {} cannot be run: {} has changed since", pin.ShortHash(), file.path.string());
    }
  }
}

void PinStore::KeepOnly(const Strings& hashes) const {
  bool removed = false;
  for (const Path& entry : ListOwn(folder_)) {
    if (!Contains(hashes, entry.filename().native())) removed |= fs::remove_all(entry) > 0;
  }
  for (const Path& object : ListOwn(folder_ / "objects")) {
    if (fs::hard_link_count(object) == 1) fs::remove(object);
  }
  for (const Path& note : removed ? ListOwn(folder_ / "hashes") : std::vector<Path>())
    fs::remove(note);
}

}  // namespace fuzzd
