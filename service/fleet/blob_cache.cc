#include "service/fleet/blob_cache.h"

#include "generators/base/hash.h"
#include "service/fleet/presence.h"

namespace fuzzd {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::days kKeptFor(7);

void Touch(const Path& path) {
  std::error_code ignored;
  fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
}

bool Holds(const Path& file, const std::string& hash) {
  return IsFile(file) && HashFile(file) == hash;
}

void Publish(const Path& draft, const Path& object) {
  fs::permissions(draft, static_cast<fs::perms>(0555));
  fs::rename(draft, object);
}

}  // namespace

BlobCache::BlobCache(const Path& folder, const RpcClient& rpc)
    : folder_(Absolute(folder)), rpc_(rpc) {
  const auto too_old = fs::file_time_type::clock::now() - kKeptFor;
  for (const char* part : {"builds", "objects", "drafts"}) {
    MakeFolders(folder_ / part);
    std::error_code gone;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / part)) {
      if (entry.last_write_time(gone) < too_old) fs::remove_all(entry, gone);
    }
  }
}

Path BlobCache::PathOf(const std::string& hash) const {
  return folder_ / "objects" / AsFileName(hash);
}

Path BlobCache::NewDraft() const { return folder_ / "drafts" / NewId(); }

Strings BlobCache::Texts(const Strings& hashes) const {
  std::map<std::string, std::string> texts;
  Strings missing;
  for (const std::string& hash : hashes) {
    if (texts.contains(hash)) continue;
    texts[hash] = IsFile(PathOf(hash)) ? fuzzd::ReadFile(PathOf(hash)) : "";
    Touch(PathOf(hash));
    if (Sha256(texts[hash]) != hash) missing.push_back(hash);
  }
  const Strings fetched = missing.empty() ? Strings() : rpc_.Ask(calls::GetTexts{missing});
  for (size_t i = 0; i < missing.size(); ++i) {
    if (i >= fetched.size() || Sha256(fetched[i]) != missing[i])
      Fail("what came for the hash {:.12} has another hash", missing[i]);
    const Path draft = NewDraft();
    WriteFile(draft, texts[missing[i]] = fetched[i]);
    Publish(draft, PathOf(missing[i]));
  }
  Strings all;
  for (const std::string& hash : hashes) all.push_back(texts[hash]);
  return all;
}

Path BlobCache::File(const PinnedFile& file) const {
  Path object = PathOf(file.hash);
  Touch(object);
  if (Holds(object, file.hash)) return object;
  const Path draft = NewDraft();
  try {
    WriteFile(draft, "");
    for (std::string piece;
         !(piece = rpc_.Ask(calls::ReadFile{file.hash, fs::file_size(draft)})).empty();)
      AppendToFile(draft, piece);
    if (!Holds(draft, file.hash)) Fail("what came for {} has another hash", file.path.string());
  } catch (...) {
    fs::remove(draft);
    throw;
  }
  Publish(draft, object);
  return object;
}

void BlobCache::Assemble(Pin& pin) const {
  pin.folder = folder_ / "builds" / Sha256(pin.ToToml());
  for (const PinnedFile& file : pin.files) {
    if (!file.kept) continue;
    const Path object = File(file);
    const Path kept = pin.KeptPath(file).lexically_normal();
    if (!StaysInside(kept.lexically_relative(pin.folder)))
      Fail("{} is no file of a pin", file.name);
    if (IsFile(kept) && (fs::equivalent(kept, object) || Holds(kept, file.hash))) continue;
    MakeFolders(kept.parent_path());
    const Path draft = NewDraft();
    fs::create_hard_link(object, draft);
    fs::rename(draft, kept);
    fs::remove(draft);  // It stays if another process has just made the same link.
  }
  Touch(pin.folder);
}

}  // namespace fuzzd
