// One exact build of a target, named by a SHA-256 over the contents of its files.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "generators/base/names.h"
#include "service/system/files.h"
#include "service/system/process.h"
#include "service/target/spec.h"

namespace fuzzd {

struct PinnedFile {
  // Watched and runtime files are seen by watching the target, and are never copied. A file of the
  // runtime, like one of the system, may be replaced by another version when an old pin is run.
  enum class Role : uint8_t {
    kExecutable,
    kArgument,
    kPackage,
    kLibrary,
    kDeclared,
    kSystem,
    kWatched,
    kRuntime,
    kInstrumented
  };

  Role role = Role::kExecutable;
  Path path;         // With links resolved.
  std::string name;  // As the command line, the loader or the package calls it.
  std::string hash;
  bool kept = false;  // A copy in the state folder is run in its place.

  bool CanBeKept() const {
    return role != Role::kSystem && role != Role::kWatched && role != Role::kRuntime;
  }
  bool BelongsToMachine() const { return role == Role::kSystem || role == Role::kRuntime; }
};

inline constexpr std::array kRoleNames = {"executable", "argument", "package",
                                          "library",    "declared", "system",
                                          "watched",    "runtime",  "instrumented"};
constexpr EnumNames NamesOf(PinnedFile::Role /*any*/) { return {"role", kRoleNames}; }

struct Pin {
  std::string hash;
  std::string version;
  std::vector<PinnedFile> files;  // The executable first.
  Strings interpreter;            // From the executable's #! line.
  Strings package_roots;
  Path folder;  // Where its kept files are. Not stored, as a state folder may move.

  bool is_kept_copy() const { return !folder.empty(); }
  std::string ShortHash() const { return hash.substr(0, 12); }
  // The path to run for a file that the command line calls `name`.
  Path Locate(const Path& name) const;
  // The word, with the path of a kept file swapped for its copy. The original may be gone.
  std::string Relocate(const std::string& word) const;
  Path KeptPath(const PinnedFile& file) const;
  Strings Environment(const PinRules& rules) const;

  std::string ToToml() const;
  static Pin FromToml(std::string_view text);
};

using FileHasher = std::function<std::string(const Path&)>;

// Finds the target's executable and all else that its build consists of. Nothing is kept yet.
// With no `hasher` the pin has no hash, and serves only to run the target where it is.
Pin SurveyPin(const TargetSpec& spec, const FileHasher& hasher, const Stop& stop);

// The words of a script's #! line, with the interpreter's path. Empty for any other file.
Strings ReadInterpreter(const Path& script);

// The libraries that an ELF file loads, as (name, path).
std::vector<std::pair<std::string, Path>> ListLibraries(const Path& file,
                                                        const Strings& environment,
                                                        const Stop& stop);

// Notices when a file that is run from its own place changes.
class PinWatch {
 public:
  explicit PinWatch(const Pin& pin);
  // Throws if results since the last call may come from another build.
  void Check() const;

 private:
  struct Entry {
    Path path;
    std::string hash;
    std::string stamp;
  };

  mutable std::mutex mutex_;
  mutable std::vector<Entry> entries_;
};

}  // namespace fuzzd
