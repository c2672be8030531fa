#include "service/target/watched_files.h"

#include <set>
#include <vector>

#include "service/system/tracer.h"
#include "service/target/driver.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxSiblings = 300;

bool IsScript(const Path& file) {
  static const Regex kScript(R"(\.([cm]?[jt]s|py|rb|pm|php|lua)$)");
  return kScript.Finds(file.native());
}

bool PlaysNoPart(const Path& file) {
  static const Regex kOfTheMachine(
      R"(^/(proc|sys|run)/|^/etc/(ld\.so\.cache|passwd|group|nsswitch\.conf|hosts?(\.conf|name)?|)"
      R"(resolv\.conf|gai\.conf|localtime|timezone|machine-id|locale\.alias|ssl/.*)$|)"
      R"(^/usr/(lib|share)/(.*/)?(locale|gconv|zoneinfo|ssl)/)");
  static const Regex kCache(
      R"(/(\.cache|node-compile-cache|v8-compile-cache[^/]*|hsperfdata_[^/]*)/)");
  // Tools such as pre-commit install whole programs in a cache.
  static const Regex kCode(R"(\.(so[.\d]*|jar|node|wasm)$|/bin/[^/]+$)");
  const std::string& name = file.native();
  return kOfTheMachine.Finds(name) || (kCache.Finds(name) && !IsScript(file) && !kCode.Finds(name));
}

// Python reads a module's compiled copy, and only looks at the date of its source.
Path SourceOf(const Path& file) {
  static const Regex kCompiled(R"(/__pycache__/([^/.]+)\.[^/]*pyc$)");
  const Path source = kCompiled.Replace(file, R"(/\1.py)");
  return IsFile(source) ? fs::canonical(source) : file;
}

// A module may be loaded only for some inputs, and mostly lies beside one that always is.
void AddSiblings(const std::set<Path>& folders, std::map<Path, Path>& files) {
  for (const Path& folder : folders) {
    std::error_code ignored;
    std::vector<Path> siblings(fs::directory_iterator(folder, ignored), {});
    std::erase_if(siblings, [](const Path& one) { return !IsScript(one) || !IsFile(one); });
    if (siblings.size() > kMaxSiblings) continue;
    for (const Path& sibling : siblings) files.try_emplace(fs::canonical(sibling), sibling);
  }
}

Trace TraceSample(const TargetSpec& spec, const Pin& pin, const Language& language,
                  const Stop& stop) {
  const Program program = MakeProgram(
      {MainCommand(spec)}, {&spec, &pin, FileNameFor(spec, language), true}, spec.memory_mb);
  const auto once = [&] {
    const Scratch scratch;
    const Scratch aside;
    const bool takes_path = HasText(Join(spec.tool.command, " "), kPathPlaceholder);
    const Path input = (takes_path ? scratch : aside).path() / program.file_name;
    WriteFile(input, SampleOf(language));
    Trace trace = TraceProcess(CommandOf(program), input, {.time = 2 * spec.timeout + kTrialTime},
                               stop, scratch.path());
    const Path own = fs::canonical(scratch.path().parent_path());
    const auto is_ours = [&](const Path& file) {
      return file.native().starts_with((own / "").native());
    };
    std::erase_if(trace.read, [&](const auto& entry) { return is_ours(entry.first); });
    std::erase_if(trace.written, is_ours);
    return trace;
  };
  // A first run that builds or fills a cache reads other files than all later ones do.
  Trace first = once();
  return first.written.empty() ? first : once();
}

}  // namespace

std::map<Path, Path> WatchFiles(const TargetSpec& spec, const Pin& pin, const Stop& stop) {
  std::map<Path, Path> files;
  std::set<Path> folders;
  for (const std::string& locator : spec.languages) {
    const Trace trace = TraceSample(spec, pin, LoadLanguage(locator), stop);
    for (const auto& [opened, name] : trace.read) {
      const Path file = SourceOf(opened);
      if (trace.written.contains(opened) || PlaysNoPart(file) || !IsFile(file)) continue;
      files.try_emplace(file, file == opened ? name : file);
      const bool is_named = Contains(spec.tool.command, name.native());
      if (IsScript(file) && !is_named && !IsStandardLibrary(file))
        folders.insert(file.parent_path());
    }
  }
  // The project's own folder holds much that is not the formatter.
  folders.erase(fs::current_path());
  AddSiblings(folders, files);
  return files;
}

bool IsStandardLibrary(const Path& file) {
  static const Regex kStandard(
      R"(/lib(64)?/(python3[.\d]*t?/|python3\d*\.zip)|^/usr/(share|lib/[^/]+)/(nodejs/(acorn|cjs-module-lexer|undici)|perl))"
      R"(|^(/usr)?/bin/(env|(ba|da)?sh)$)");
  static const Regex kInstalled("/(site|dist)-packages/");
  return kStandard.Finds(file.native()) && !kInstalled.Finds(file.native());
}

}  // namespace fuzzd
