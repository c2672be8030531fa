// Files and folders. Every failure is an Error that names the path and the cause.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "generators/base/table.h"

namespace fuzzd {

using Path = std::filesystem::path;

class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&& other) noexcept;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  int get() const { return fd_; }
  bool is_open() const { return fd_ >= 0; }

 private:
  int fd_;
};

// Throws "cannot <action> <path>: <errno's text>".
[[noreturn]] void FailWithErrno(std::string_view action, const Path& path);

std::string ReadFile(const Path& path);
Table ReadToml(const Path& path);
std::string HashFile(const Path& path);
void WriteFile(const Path& path, std::string_view bytes);
void AppendToFile(const Path& path, std::string_view bytes);
// Readers see the old bytes or the new, never a part. Keeps the permissions, and makes the
// folders above.
void ReplaceFile(const Path& path, std::string_view bytes);
void MakeFolders(const Path& path);
bool IsFile(const Path& path);
// In capitals or not. Each extension starts with its dot.
bool HasExtension(const Path& file, const Strings& extensions);
// Changes whenever the file is written or replaced.
std::string FileStamp(const Path& path);
// Whether a path stays within any folder that it is taken to be relative to.
bool StaysInside(const Path& relative);
// Whether a path is the folder, or under it. Links are followed.
bool IsWithin(const Path& path, const Path& folder);
// One plain file name that is near to the text.
std::string AsFileName(std::string_view text);
// What an ordinary user may still write on the file system that holds `path`.
uint64_t FreeBytes(const Path& path);
// Absolute and without dots, with links left as they are.
Path Absolute(const Path& path, const Path& base = {});

// Where the bundled corpus, presets and grammars are: ../share/fuzzd from this program.
const Path& ShareDir();
// For code that runs inside someone else's program, whose path says nothing of where fuzzd is. Call
// it before any other thread uses ShareDir().
void SetShareDir(const Path& folder);
// Looks a bare name up in ./node_modules/.bin, on PATH, then among the bundled npm tools.
std::optional<Path> FindExecutable(const std::string& name);

// Held until it is destroyed or its process dies.
class FileLock {
 public:
  // Empty if another process holds it.
  static std::optional<FileLock> TryAcquire(const Path& path);
  // By another process. Asking about a lock of this process would release it.
  static bool IsHeld(const Path& path);

 private:
  explicit FileLock(Descriptor file) : file_(std::move(file)) {}
  Descriptor file_;
};

}  // namespace fuzzd
