#include "service/system/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>
#include <vector>

#include "generators/base/error.h"
#include "generators/base/hash.h"

namespace fuzzd {
namespace {

namespace fs = std::filesystem;

Descriptor Open(const Path& path, int flags, std::string_view action) {
  Descriptor file(open(path.c_str(), flags | O_CLOEXEC, 0666));
  if (!file.is_open()) FailWithErrno(action, path);
  return file;
}

void Write(const Path& path, int mode, std::string_view bytes) {
  const Descriptor file = Open(path, O_WRONLY | O_CREAT | mode, "write");
  while (!bytes.empty()) {
    const ssize_t written = write(file.get(), bytes.data(), bytes.size());
    if (written < 0) FailWithErrno("write", path);
    bytes.remove_prefix(written);
  }
}

// Empty at the end. It lasts until this thread reads the next.
std::string_view ReadPiece(const Descriptor& file, const Path& path) {
  thread_local std::vector<char> buffer(size_t{1} << 17);
  const ssize_t got = read(file.get(), buffer.data(), buffer.size());
  if (got < 0) FailWithErrno("read", path);
  return {buffer.data(), static_cast<size_t>(got)};
}

bool IsExecutable(const Path& path) { return IsFile(path) && access(path.c_str(), X_OK) == 0; }

Path& ShareDirSetting() {
  static Path folder =
      fs::canonical("/proc/self/exe").parent_path().parent_path() / "share" / "fuzzd";
  return folder;
}

}  // namespace

Descriptor::Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(fd_, other.fd_);
  return *this;
}

Descriptor::~Descriptor() {
  if (is_open()) close(fd_);
}

void FailWithErrno(std::string_view action, const Path& path) {
  const int number = errno;
  const std::string message = fmt::format("cannot {} {}: {}", action, path.string(),
                                          std::generic_category().message(number));
  if (number == ENOSPC || number == EDQUOT) throw StorageError(message);
  throw Error(message);
}

std::string ReadFile(const Path& path) {
  constexpr size_t kMaxBytes = size_t{256} << 20;
  const Descriptor file = Open(path, O_RDONLY, "read");
  std::string bytes;
  for (auto piece = ReadPiece(file, path); !piece.empty(); piece = ReadPiece(file, path)) {
    bytes += piece;
    if (bytes.size() > kMaxBytes) Fail("{} is larger than {} MiB", path.string(), kMaxBytes >> 20);
  }
  return bytes;
}

Table ReadToml(const Path& path) { return Table::Parse(ReadFile(path), path.string()); }

std::string HashFile(const Path& path) {
  const Descriptor file = Open(path, O_RDONLY, "read");
  return Sha256OfPieces([&] { return ReadPiece(file, path); });
}

void WriteFile(const Path& path, std::string_view bytes) { Write(path, O_TRUNC, bytes); }

void AppendToFile(const Path& path, std::string_view bytes) {
  MakeFolders(Absolute(path).parent_path());
  Write(path, O_APPEND, bytes);
}

void ReplaceFile(const Path& path, std::string_view bytes) {
  if (fs::exists(path) && !IsFile(path)) {
    WriteFile(path, bytes);  // Such as /dev/stdout.
    return;
  }
  const Path real = fs::weakly_canonical(Absolute(path));
  MakeFolders(real.parent_path());
  // If a kill leaves it behind, nothing takes it for a case, a seed or a report.
  const Path draft = real.parent_path() / fmt::format(".fuzzd-draft-{}~", gettid());
  try {
    WriteFile(draft, bytes);
    if (IsFile(real)) fs::permissions(draft, fs::status(real).permissions());
    if (rename(draft.c_str(), real.c_str()) != 0) FailWithErrno("write", path);
  } catch (const Error&) {
    unlink(draft.c_str());
    throw;
  }
}

void MakeFolders(const Path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) Fail("cannot make the folder {}: {}", path.string(), error.message());
}

bool IsFile(const Path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool HasExtension(const Path& file, const Strings& extensions) {
  const std::string own = Lower(file.extension().native());
  return std::ranges::any_of(extensions, [&](const std::string& one) { return Lower(one) == own; });
}

std::string FileStamp(const Path& path) {
  struct stat info{};
  if (stat(path.c_str(), &info) != 0) return "missing";
  return fmt::format("{}-{}-{}-{}.{}-{}.{}", info.st_dev, info.st_ino, info.st_size,
                     info.st_mtim.tv_sec, info.st_mtim.tv_nsec, info.st_ctim.tv_sec,
                     info.st_ctim.tv_nsec);
}

bool StaysInside(const Path& relative) {
  return relative.is_relative() && !Contains(relative.lexically_normal(), Path(".."));
}

uint64_t FreeBytes(const Path& path) {
  std::error_code error;
  const fs::space_info space = fs::space(path, error);
  if (error) Fail("cannot look at {}: {}", path.string(), error.message());
  return space.available;
}

Path Absolute(const Path& path, const Path& base) {
  return fs::absolute(base / path).lexically_normal();
}

const Path& ShareDir() { return ShareDirSetting(); }

void SetShareDir(const Path& folder) { ShareDirSetting() = folder; }

std::optional<Path> FindExecutable(const std::string& name) {
  if (HasText(name, "/")) {
    return IsExecutable(name) ? std::optional(Absolute(name)) : std::nullopt;
  }
  const char* variable = std::getenv("PATH");
  Strings folders = Split(variable == nullptr ? "" : variable, ':');
  folders.insert(folders.begin(), "node_modules/.bin");
  folders.push_back(ShareDir() / "node_modules" / ".bin");
  for (const std::string& folder : folders) {
    if (Path path = Absolute(name, folder); IsExecutable(path)) return path;
  }
  return std::nullopt;
}

std::optional<FileLock> FileLock::TryAcquire(const Path& path) {
  Descriptor file = Open(path, O_RDWR | O_CREAT, "open");
  // Unlike flock's, this lock is not shared with a child between its fork and its exec.
  struct flock whole{.l_type = F_WRLCK, .l_whence = SEEK_SET};
  if (fcntl(file.get(), F_SETLK, &whole) == 0) return FileLock(std::move(file));
  if (errno != EACCES && errno != EAGAIN) FailWithErrno("lock", path);
  return std::nullopt;
}

bool FileLock::IsHeld(const Path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct flock whole{.l_type = F_RDLCK, .l_whence = SEEK_SET};
  return file.is_open() && fcntl(file.get(), F_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
}

bool IsWithin(const Path& path, const Path& folder) {
  const Path relative = fs::weakly_canonical(Absolute(path))
                            .lexically_relative(fs::weakly_canonical(Absolute(folder)));
  return !relative.empty() && *relative.begin() != "..";
}

std::string AsFileName(std::string_view text) {
  static const Regex kOdd(R"([^\w.=+~-]+)");
  static const Regex kEdges(R"(^[._]+|_+$)");
  return kEdges.Replace(kOdd.Replace(Printable(text), "_"), "");
}

}  // namespace fuzzd
