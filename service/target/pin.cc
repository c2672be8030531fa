#include "service/target/pin.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/system/state_folder.h"
#include "service/target/arguments.h"
#include "service/target/command.h"
#include "service/target/launchers.h"
#include "service/target/watched_files.h"

namespace fuzzd {
namespace {

namespace fs = std::filesystem;
using Role = PinnedFile::Role;

constexpr size_t kMaxFiles = 20'000;

std::string Head(const Path& path) {
  std::string head(256, '\0');
  head.resize(std::ifstream(path).readsome(head.data(), std::ssize(head)));
  return head;
}

// These only work with the loader that came with them, so they are never copied.
bool IsSystemLibrary(const std::string& name) {
  static const Regex kSystem(R"(^(lib(c|m|dl|rt|pthread|util|resolv)\.so|/|ld-))");
  return kSystem.Finds(name);
}

// A checkout holds them too, and each run would then make a new pin.
bool IsOwnOutput(const Path& path) {
  static const Regex kStart(
      R"(^# Findings that this project has accepted|^<\?xml[^>]*>\s*<testsuite name="fuzzd )");
  if (!IsFile(path)) return IsStateFolder(path);
  return path.extension() == ".baseline" || path.filename() == "fuzzd.toml" ||
         kStart.Finds(Head(path));
}

Path FindTargetExecutable(const TargetSpec& spec, const Stop& stop) {
  const std::string& name = spec.tool.command[0];
  const std::optional<Path> found = FindExecutable(name);
  if (!found && HasText(name, "/")) {
    Fail("cannot run {}: {}", name, fs::exists(name) ? "it is not executable" : "no such file");
  }
  if (!found) Fail("cannot find {} on PATH; install it, or give its path with --exe", name);
  const Path real = fs::canonical(*found);
  for (const std::string& relative : spec.pin.prefer) {
    if (const Path better = Absolute(relative, real.parent_path()); IsFile(better)) return better;
  }
  const Path launcher = found->parent_path() / spec.pin.launcher;
  if (spec.pin.launcher.empty() || !IsFile(launcher) || !fs::equivalent(launcher, real)) {
    return *found;
  }
  // Launchers pick a toolchain by the current folder.
  const Exit exit = RunProcess({launcher, spec.pin.launcher_command, {}, spec.pass_env}, "", {},
                               stop, fs::current_path());
  if (!exit.ok()) Fail("{} cannot find {}: {}", spec.pin.launcher, name, FirstLine(exit.err));
  return FirstLine(exit.out);
}

class Survey {
 public:
  Survey(const TargetSpec& spec, const Stop& stop) : spec_(spec), stop_(stop) {}

  Pin Run(const FileHasher& hasher) {
    const Path executable = FindTargetExecutable(spec_, stop_);
    Add(Role::kExecutable, executable, executable);
    pin_.interpreter = ReadInterpreter(executable);
    if (!hasher) return pin_;
    AddArguments();
    AddPackage();
    AddInstrumented(executable);
    for (const std::string& declared : spec_.pin.files) AddTree(Role::kDeclared, declared);
    const bool script = !pin_.interpreter.empty();
    if (script) Add(Role::kSystem, pin_.interpreter[0], pin_.interpreter[0]);
    for (const auto& [name, path] :
         ListLibraries(script ? Path(pin_.interpreter[0]) : executable, {}, stop_)) {
      Add(script || IsSystemLibrary(name) ? Role::kSystem : Role::kLibrary, path, name);
    }
    AddWatched();
    std::string hashes;
    for (PinnedFile& file : pin_.files) {
      file.hash = hasher(file.path);
      hashes += file.hash;
    }
    pin_.hash = Sha256(hashes);
    return pin_;
  }

 private:
  void Add(Role role, const Path& path, const std::string& name) {
    if (pin_.files.size() == kMaxFiles) {
      Fail("the build of {} has more than {} files; pin fewer", spec_.name, kMaxFiles);
    }
    pin_.files.push_back({role, fs::canonical(path), name});
  }

  void AddArguments() {
    const Strings command(spec_.tool.command.begin() + 1, spec_.tool.command.end());
    for (const Strings* words :
         {&command, &spec_.args, &spec_.tool.batch, &spec_.tool.worker, &spec_.coverage.worker}) {
      for (const std::string& word : *words) {
        const std::optional<Path> file = FileIn(word);
        const auto same = [&](const PinnedFile& known) { return file == known.name; };
        if (!file || std::ranges::any_of(pin_.files, same)) continue;
        Add(Role::kArgument, *file, *file);
        // A source map decides how the script's blocks are numbered.
        if (const std::string map = file->native() + ".map"; spec_.coverage.is_on && IsFile(map))
          Add(Role::kArgument, map, map);
      }
    }
  }

  void AddPackage() {
    const std::optional<Invocation> list = Expand(spec_.pin.command, {&spec_, &pin_});
    if (!list) return;
    // It fails when the executable is a wrapper, which is then all that is known of the build.
    const Exit exit = RunProcess(*list, "", {}, stop_);
    for (const std::string& line : exit.ok() ? Split(exit.out, '\n') : Strings()) {
      if (line.empty() || IsOwnOutput(line)) continue;
      AddTree(Role::kPackage, line);
      const std::string root = fs::canonical(line).parent_path();
      if (!Contains(pin_.package_roots, root)) pin_.package_roots.push_back(root);
    }
  }

  void AddInstrumented(const Path& executable) {
    const CoverageRules& rules = spec_.coverage;
    if (!rules.is_on) return;
    const std::string path =
        ReplaceAll(rules.exe.empty() ? "{exe}.cov" : rules.exe, "{exe}", executable.native());
    if (IsFile(path)) {
      Add(Role::kInstrumented, path, path);
    } else if (!rules.exe.empty() && !HasText(rules.exe, "{exe}")) {
      Fail("cannot find {}, the `coverage_exe` of {}; build it, or take the key out", path,
           spec_.name);
    }
  }

  void AddWatched() {
    std::map<Path, Path> watched;
    const std::string trouble = TroubleWith([&] { watched = WatchFiles(spec_, pin_, stop_); });
    if (!trouble.empty()) return DoWithoutWatching(trouble);
    for (const PinnedFile& file : pin_.files) watched.erase(file.path);
    // Beside a package that is kept whole, the others of its installation are only its runtime.
    const bool has_package = !pin_.package_roots.empty() && !pin_.interpreter.empty();
    const Path prefix = has_package ? Path(pin_.interpreter[0]).parent_path().parent_path() : "";
    for (const auto& [file, name] : watched) {
      if (IsOwnOutput(file) || !IsFile(file)) continue;
      const bool is_runtime =
          IsStandardLibrary(file) || IsSystemLibrary(name.filename()) ||
          (has_package &&
           (IsWithin(file, "/usr") || (prefix.has_relative_path() && IsWithin(file, prefix))));
      Add(is_runtime ? Role::kRuntime : Role::kWatched, file, name);
    }
  }

  // Only what is surely more than a wrapper can be pinned unseen.
  void DoWithoutWatching(std::string_view why) const {
    const Path& executable = pin_.files[0].name;
    const bool may_wrap = !pin_.interpreter.empty() || NameOfCommand(spec_.tool.command) !=
                                                           Path(spec_.tool.command[0]).filename();
    if (may_wrap && pin_.package_roots.empty() && spec_.pin.files.empty()) {
      Fail(
          "cannot see what {} runs ({}); allow ptrace, or list the files of its build in "
          "`pin_files`",
          executable.string(), why);
    }
  }

  void AddTree(Role role, const Path& path) {
    if (IsFile(path)) {
      Add(role, path, path);
      return;
    }
    if (!fs::is_directory(path)) Fail("cannot pin {}: no such file", path.string());
    std::vector<Path> entries(fs::directory_iterator(path), {});
    std::ranges::sort(entries);
    for (const Path& entry : entries) {
      const bool cache = entry.filename() == "__pycache__" || entry.filename() == ".git";
      if (!cache && !IsOwnOutput(entry) &&
          (IsFile(entry) || fs::is_directory(fs::symlink_status(entry)))) {
        AddTree(role, entry);
      }
    }
  }

  const TargetSpec& spec_;
  const Stop& stop_;
  Pin pin_;
};

}  // namespace

Path Pin::KeptPath(const PinnedFile& file) const {
  // The copies mirror the original folders, so that relative imports and $ORIGIN still work.
  return file.role == Role::kLibrary ? folder / "lib" / file.name
                                     : folder / "root" / file.path.relative_path();
}

Path Pin::Locate(const Path& name) const {
  const auto file = std::ranges::find(files, name.native(), &PinnedFile::name);
  return file != files.end() && file->kept ? KeptPath(*file) : name;
}

std::string Pin::Relocate(const std::string& word) const {
  return MovePathIn(word, [this](const Path& file) { return Locate(file); });
}

Strings Pin::Environment(const PinRules& rules) const {
  Strings environment;
  const auto prepend = [&](const std::string& name, Strings folders) {
    if (const char* own = std::getenv(name.c_str())) folders.emplace_back(own);
    environment.push_back(name + "=" + Join(folders, ":"));
  };
  if (!files[0].kept) return environment;
  if (std::ranges::any_of(files, [](const auto& file) { return file.role == Role::kLibrary; })) {
    prepend("LD_LIBRARY_PATH", {folder / "lib"});
  }
  if (!rules.path_variable.empty() && !package_roots.empty()) {
    Strings roots;
    for (const Path root : package_roots) roots.push_back(folder / "root" / root.relative_path());
    prepend(rules.path_variable, roots);
  }
  return environment;
}

std::string Pin::ToToml() const {
  std::string toml = fmt::format("hash = {}\nversion = {}\ninterpreter = {}\npackage_roots = {}\n",
                                 ToTomlString(hash), ToTomlString(version), ToTomlList(interpreter),
                                 ToTomlList(package_roots));
  for (const PinnedFile& file : files) {
    toml += fmt::format("[[file]]\nrole = '{}'\npath = {}\nname = {}\nhash = '{}'\nkept = {}\n",
                        NameOf(file.role), ToTomlString(file.path.native()),
                        ToTomlString(file.name), file.hash, file.kept);
  }
  return toml;
}

Pin Pin::FromToml(std::string_view text) {
  const Table table = Table::Parse(text, "a stored pin");
  Pin pin{.hash = table.RequiredString("hash"),
          .version = table.String("version"),
          .interpreter = table.List("interpreter"),
          .package_roots = table.List("package_roots")};
  for (const Table& file : table.Children("file")) {
    pin.files.push_back({ParseName<Role>(file.String("role")), file.String("path"),
                         file.String("name"), file.String("hash"), file.Bool("kept")});
  }
  return pin;
}

Strings ReadInterpreter(const Path& script) {
  const std::string head = Head(script);
  if (!head.starts_with("#!")) return {};
  Strings words = Split(ReplaceAll(FirstLine(head.substr(2)), "\t", " "), ' ');
  std::erase(words, "");
  if (words.size() > 1 && Path(words[0]).filename() == "env") {
    words.erase(words.begin(), words.begin() + (words[1] == "-S" ? 2 : 1));
  }
  if (words.empty()) return {};
  const std::optional<Path> found = FindExecutable(words[0]);
  if (!found) Fail("cannot find {}, the interpreter of {}", words[0], script.string());
  words[0] = *found;
  return words;
}

Pin SurveyPin(const TargetSpec& spec, const FileHasher& hasher, const Stop& stop) {
  return Survey(spec, stop).Run(hasher);
}

std::vector<std::pair<std::string, Path>> ListLibraries(const Path& file,
                                                        const Strings& environment,
                                                        const Stop& stop) {
  std::vector<std::pair<std::string, Path>> libraries;
  if (!Head(file).starts_with("\177ELF")) return libraries;
  const std::optional<Path> ldd = FindExecutable("ldd");
  if (!ldd) Fail("cannot find ldd, which lists the libraries of {}", file.string());
  const Exit exit = RunProcess({*ldd, {"ldd", fs::canonical(file)}, environment}, "", {}, stop);
  for (const std::string& line : Split(exit.out, '\n')) {
    const size_t arrow = line.find(" => ");
    if (arrow == std::string::npos) continue;
    const std::string name(Trim(line.substr(0, arrow)));
    const Path path = line.substr(arrow + 4, line.rfind(" (0x") - arrow - 4);
    if (!IsFile(path)) Fail("{} needs the library {}, which is missing", file.string(), name);
    libraries.emplace_back(name, path);
  }
  return libraries;
}

PinWatch::PinWatch(const Pin& pin) {
  for (const PinnedFile& file : pin.files) {
    // The target may open a declared file by its full path, and so miss the copy.
    if (file.kept && file.role != Role::kDeclared) continue;
    const Path path = Path(file.name).is_absolute() ? Path(file.name) : file.path;
    entries_.push_back({path, file.hash, FileStamp(path)});
  }
}

void PinWatch::Check() const {
  const std::lock_guard lock(mutex_);
  for (auto& [path, hash, stamp] : entries_) {
    const std::string now = FileStamp(path);
    // A build tool may write or link the same bytes again.
    if (now == stamp || (IsFile(path) && HashFile(path) == hash)) {
      stamp = now;
      continue;
    }
    Fail(
        "{} changed during the run. Results from after the change were dropped; run again to "
        "sweep the new build",
        path.string());
  }
}

}  // namespace fuzzd
