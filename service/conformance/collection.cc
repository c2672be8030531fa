#include "service/conformance/collection.h"

#include <algorithm>
#include <set>

#include "generators/base/hash.h"
#include "service/conformance/case_language.h"
#include "service/conformance/readers.h"
#include "service/system/source_files.h"

namespace fuzzd {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLongestName = 120;

bool IsPage(const Path& file) { return HasExtension(file, {".md", ".markdown", ".mdx"}); }

Path Identity(const Path& file) { return fs::weakly_canonical(Absolute(file)); }

bool IsBackup(const Path& file) {
  return file.native().ends_with('~') || HasExtension(file, {".orig", ".bak", ".rej", ".new"});
}

// Without git's rules, as results are nearly always ignored.
Paths ListResults(const Paths& roots) {
  Paths files;
  for (const Path& root : roots) {
    if (!fs::exists(root)) Fail("{}: no such file or folder; run the tests first", root.string());
    if (!fs::is_directory(root)) {
      files.push_back(root);
      continue;
    }
    std::set<Path> entered = {fs::canonical(root)};
    for (fs::recursive_directory_iterator entry(root,
                                                fs::directory_options::follow_directory_symlink);
         entry != fs::end(entry); ++entry) {
      if (entry->is_directory()) {
        if (!entered.insert(fs::canonical(*entry)).second) entry.disable_recursion_pending();
      } else if (HasExtension(*entry, {".xml"})) {
        files.push_back(entry->path().lexically_normal());
      }
    }
  }
  std::ranges::sort(files);
  return files;
}

class Collector {
 public:
  Collector(const Suite& suite, const Stop& stop) : suite_(suite), stop_(stop) {}

  Collection Collect() {
    const std::vector<FoundFile> files = ListFiles(suite_.paths);
    for (const Path& folder : suite_.published) {
      if (!fs::exists(folder)) Fail("{} is `published`, but does not exist", folder.string());
    }
    for (const Path& file : suite_.requirements) {
      if (!fs::exists(file)) Fail("{}: no such file", file.string());
      if (Claim(file)) ReadRequirements(file, all_);
    }
    // These come first, as the files that they own may look like cases themselves.
    for (const FoundFile& file : files) {
      if (IsDataCase(file.path) && Claim(file.path)) Add({ReadDataCase(file.path, suite_)});
    }
    for (const FoundFile& file : files) ReadAny(file);
    for (const Path& file : ListResults(suite_.tests)) {
      if (Claim(file)) Add(ReadJUnit(file));
    }
    for (const FoundFile& file : ListFiles(suite_.docs)) {
      if ((IsPage(file.path) || Contains(suite_.docs, file.path)) && Claim(file.path))
        all_.docs.push_back(file.path);
    }
    all_.stamp = Stamp();
    return std::move(all_);
  }

 private:
  std::vector<FoundFile> ListFiles(const Paths& roots) {
    const auto passed_over = [&](const Path& folder, std::error_code cause) {
      all_.problems.push_back({"fixtures", {folder}, "cannot read it: " + cause.message()});
    };
    std::vector<FoundFile> files;
    for (const Path& root : roots) {
      if (!fs::exists(root)) Fail("{}: no such file or folder", root.string());
      if (!fs::is_directory(root)) {
        files.push_back({root, root.filename()});
        continue;
      }
      const auto wanted = [&](const Path& name, bool /*is_folder*/) {
        return !name.filename().native().starts_with('.') && name.filename() != "node_modules" &&
               !IsBackup(name) && !IsWithinAny(root / name, suite_.left_out);
      };
      const auto visit = [&](const Path& name) {
        files.push_back({(root / name).lexically_normal(), name});
      };
      const auto first = std::ssize(files);
      WalkTree(root, stop_, wanted, visit, passed_over);
      std::ranges::sort(files.begin() + first, files.end(), {}, &FoundFile::path);
    }
    return files;
  }

  bool Claim(const Path& file) { return claimed_.insert(Identity(file)).second; }

  void Add(std::vector<Fixture> fixtures) {
    for (Fixture& fixture : fixtures) {
      for (const Path& file : fixture.files) Claim(file);
      fixture.stamp = FileStamp(fixture.place.file);
      all_.fixtures.push_back(std::move(fixture));
    }
  }

  void ReadAny(const FoundFile& file) {
    stop_.Check();
    if (claimed_.contains(Identity(file.path))) return;
    const auto holds = [&](const char* extension, bool (*test)(std::string_view)) {
      try {
        return HasExtension(file.path, {extension}) && IsFile(file.path) &&
               test(ReadFile(file.path));
      } catch (const Error& error) {
        all_.problems.push_back({"fixtures", {file.path}, error.what()});
        return false;
      }
    };
    if (const std::optional<Path> dirty = DirtyHalf(file.path)) {
      Add({ReadPair({*dirty, file.name.parent_path() / dirty->filename()}, suite_)});
    } else if (IsPage(file.path)) {
      all_.docs.push_back(file.path);
      Add(ReadPage(file, suite_));
    } else if (HasExtension(file.path, {".yaml", ".yml"})) {
      if (auto fixture = ReadParserFixture(file.path, all_.problems)) Add({std::move(*fixture)});
    } else if (holds(".toml", HoldsRequirements)) {
      ReadRequirements(file.path, all_);
    } else if (holds(".xml", LooksLikeJUnit)) {
      Add(ReadJUnit(file.path));
    } else {
      return;
    }
    Claim(file.path);
  }

  std::string Stamp() const {
    std::set<Path> files = claimed_;
    files.insert({suite_.expected_failures, suite_.codes, suite_.deviations, suite_.origins});
    if (suite_.decisions) files.insert({suite_.decisions->inventory, suite_.decisions->uncovered});
    for (const auto& [folder, page] : suite_.catalogues) files.insert(page);
    for (const auto& [name, tool] : suite_.tools)
      files.insert(FindExecutable(tool.command[0]).value_or(""));
    std::string text = suite_.source;
    for (const Path& file : files) text += file.native() + FileStamp(file);
    return Sha256(text);
  }

  const Suite& suite_;
  const Stop& stop_;
  Collection all_;
  std::set<Path> claimed_;
};

// An id that comes from a file's name only has to grow. One that was given must be unique.
void SettleIds(std::vector<Fixture>& fixtures) {
  std::map<std::string, std::vector<Fixture*>> by_id;
  for (Fixture& fixture : fixtures) by_id[fixture.id].push_back(&fixture);
  for (auto& [id, namesakes] : by_id) {
    if (namesakes.size() == 1) continue;
    std::erase_if(namesakes, [](Fixture* one) {
      const bool is_given =
          (one->form == CaseForm::kParser || one->form == CaseForm::kData) && one->check;
      if (!is_given && one->form != CaseForm::kTest)
        one->id =
            one->place.file.string() + one->id.substr(std::min(one->id.find('#'), one->id.size()));
      return !is_given;
    });
    for (size_t i = 0; namesakes.size() > 1 && i < namesakes.size(); ++i) {
      const Location& other = namesakes[i == 0 ? 1 : 0]->place;
      namesakes[i]->faults.push_back(
          {"duplicate", fmt::format("duplicate id {}; it is also at {}", id, other.ToString()),
           namesakes[i]->place.line});
    }
  }
}

}  // namespace

Collection Collection::Read(const Suite& suite, const Stop& stop) {
  Collection all = Collector(suite, stop).Collect();
  if (all.fixtures.empty()) {
    Strings places(suite.paths.begin(), suite.paths.end());
    places.insert(places.end(), suite.tests.begin(), suite.tests.end());
    Fail<NotFound>(
        "found no case in {}; a case is a Name.dirty.EXT with its Name.formatted.EXT, a "
        "<!-- fmt --> directive in a .md page, a .yaml fixture, a .case.toml, or a linked test",
        places.empty() ? "the suite " + suite.name : Join(places, ", "));
  }
  SettleIds(all.fixtures);
  LinkRequirements(all);
  return all;
}

Paths Collection::WriteInputs(const Target& target, const Path& folder) const {
  std::set<Path> written;
  for (const Fixture& fixture : fixtures) {
    if (!fixture.input) continue;
    const TargetLanguage* lang = FindLanguage(target, fixture.input->language);
    if (lang == nullptr) continue;
    const std::string& text = fixture.input->text;
    const std::string stem = AsFileName(fixture.id).substr(0, kLongestName);
    const std::string extension = Path(lang->language().FileName()).extension();
    Path file = folder / (stem + extension);
    if (stem.empty() || written.contains(file))
      file = folder / fmt::format("{}-{:.8}{}", stem, Sha256(text), extension);
    if (!IsFile(file) || ReadFile(file) != text) ReplaceFile(file, text);
    written.insert(file);
  }
  return {written.begin(), written.end()};
}

}  // namespace fuzzd
