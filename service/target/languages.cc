#include "service/target/languages.h"

#include <dlfcn.h>

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "generators/syntax/legality.h"
#include "service/system/source_digest.h"
#include "service/target/arguments.h"
#include "service/target/error_formats.h"

namespace fuzzd {
namespace {

Path ProfilePath(const std::string& locator) {
  if (IsProfilePath(locator)) return Absolute(locator);
  if (!Contains(BundledLanguages(), locator)) {
    Fail("there is no language '{}'; give one of {}, or the path of a profile", locator,
         Join(BundledLanguages(), ", "));
  }
  return ShareDir() / "corpus" / locator / "profile.toml";
}

Path ModulePath(const Profile& profile, const Path& folder) {
  return profile.grammar.ends_with(".so") ? Absolute(profile.grammar, folder)
                                          : ShareDir() / "grammars" / (profile.grammar + ".so");
}

const TSLanguage* LoadGrammar(Profile& profile, const Path& folder) {
  if (profile.grammar.empty()) return nullptr;
  const Path module = ModulePath(profile, folder);
  void* library = dlopen(module.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library == nullptr ? nullptr : dlsym(library, profile.grammar_symbol.c_str());
  if (entry == nullptr) Fail("cannot load the grammar of {}: {}", profile.name, dlerror());
  const TSLanguage* grammar = reinterpret_cast<const TSLanguage* (*)()>(entry)();
  // Another grammar can have other gaps, so it must not share cursors.
  profile.hash = Sha256(profile.hash + HashFile(module));
  return grammar;
}

void ResolvePaths(Tool& tool, const Path& folder) {
  for (Strings* argv : {&tool.command, &tool.batch, &tool.worker}) {
    for (std::string& word : *argv) word = ReplaceAll(word, "{here}", folder.string());
  }
}

// What decides a verdict beside the profile: fuzzd itself, and the scripts of the parsers.
std::string HashOfJudging(const Profile& profile) {
  static const std::string kOfBundled = [] {
    std::set<Path> files = {ErrorFormats::File()};
    for (const Path& file :
         std::filesystem::recursive_directory_iterator(ShareDir() / "presets" / "workers")) {
      if (IsFile(file) && file.parent_path().filename() != "__pycache__") files.insert(file);
    }
    std::string hashes(SourceDigest());
    for (const Path& file : files) hashes += HashFile(file);
    return hashes;
  }();
  std::string hashes = kOfBundled;
  for (const std::string& word : profile.validator.Words()) {
    if (const std::optional<Path> file = FileIn(word)) hashes += HashFile(*file);
  }
  return hashes;
}

// A file of the vocabulary: the profile's own, or that of the one that it extends.
Path Beside(const std::string& locator, const char* name) {
  const Path path = ProfilePath(locator);
  const Table table = ReadToml(path);
  const Path own = path.parent_path() / name;
  // Node kinds hold only for the grammar that they were written for.
  const bool inherits = table.Has("extends") && !table.Has("grammar") && !IsFile(own);
  return inherits ? Beside(table.String("extends"), name) : own;
}

std::string TextOf(const Path& file) { return IsFile(file) ? ReadFile(file) : ""; }

// The illegal.scm or generators.toml that `extends` names. It is always bundled, so a user can make
// no cycle.
Path Extended(const std::string& name, const Path& file) {
  const std::string language = Regex("/common$").Replace(name, "");
  Path base = ShareDir() / "corpus" / language / file;
  if (name != language) base.replace_filename("common" + file.extension().string());
  if (!Contains(BundledLanguages(), language) || !IsFile(base))
    Fail("there is no {} of '{}'; give one of {}", file.string(), name,
         Join(BundledLanguages(), ", "));
  return base;
}

// With each line "; extends: NAME" replaced by those rules, between line markers.
std::string RulesIn(const Path& file) {
  static const Regex kExtends(R"(^\s*;+\s*extends:\s*(\S*)\s*$)");
  // tree-sitter ends a comment only at a line feed.
  Strings lines = Split(ReplaceAll(WithPlainEncoding(TextOf(file)), "\r", "\n"), '\n');
  for (size_t line = 1; line <= lines.size(); ++line) {
    const Strings groups = kExtends.Captures(lines[line - 1]);
    if (groups.empty()) continue;
    try {
      const Path base = Extended(groups[0], "illegal.scm");
      lines[line - 1] = fmt::format(";#line 1 {}\n{}\n;#line {} {}", base.string(), RulesIn(base),
                                    line + 1, file.string());
    } catch (const Error& cause) {
      Fail("{}:{}: extends: {}", file.string(), line, cause.what());
    }
  }
  return Join(lines, "\n");
}

void CheckSelectors(const Language& language, const Table& table, const Strings& keys) {
  if (language.grammar() == nullptr) return;
  Strings kinds = language.grammar()->AllKinds();
  for (const std::string& key : keys) {
    const Selector selector(table.List(key));
    table.Within(key, [&] { selector.RequireKinds(kinds); });
  }
}

// `table` has only the profile's own keys, as a dialect's grammar may lack what it inherits.
void CheckProfile(const Language& language, const Table& table) {
  CheckSelectors(language, table.Child("comments"), {"kinds"});
  CheckSelectors(language, table.Child("nodes"), table.Child("nodes").Keys());
  if (language.profile().lexer && language.ScanDecidesMeaning()) return;
  for (const std::string& name : table.Child("rewrites").Keys()) {
    const Table rewrite = table.Child("rewrites").Child(name);
    CheckSelectors(language, rewrite, {"drop", "unwrap", "flatten", "unordered", "attached"});
    for (const Table& rule : rewrite.Children("respell")) CheckSelectors(language, rule, {"nodes"});
  }
}

void CheckVocabulary(const Language& language, const Vocabulary& vocabulary, const Table& table) {
  CheckSelectors(language, table.Child("packs"), {"alone"});
  for (const auto& [lane, groups] : vocabulary.substitutions) {
    for (const std::string& group : table.Child(lane).Keys())
      CheckSelectors(language, table.Child(lane).Child(group), {"nodes"});
  }
}

}  // namespace

bool IsProfilePath(const std::string& locator) { return locator.ends_with(".toml"); }

const Language& LoadLanguage(const std::string& locator) {
  static std::mutex mutex;
  // With the stamp, so that a daemon sees an edited profile.
  static std::map<std::pair<Path, std::string>, std::unique_ptr<Language>> loaded;
  const Path path = ProfilePath(locator);
  const std::lock_guard lock(mutex);
  std::unique_ptr<Language>& language = loaded[{path, FileStamp(path)}];
  if (!language) {
    const Table own = ReadToml(path);
    Table table = own;
    std::string family;
    for (Table base = own; base.Has("extends"); table = table.Over(base)) {
      family = base.String("extends");
      if (!Contains(BundledLanguages(), family)) base.Reject("extends", "not a bundled language");
      base = ReadToml(ProfilePath(family));
    }
    Profile profile = Profile::Read(table);
    if (!family.empty()) profile.family = family;
    const TSLanguage* grammar = LoadGrammar(profile, path.parent_path());
    ResolvePaths(profile.validator.tool, path.parent_path());
    ResolvePaths(profile.validator.strict, path.parent_path());
    profile.hash = Sha256(profile.hash + HashOfJudging(profile));
    auto made = std::make_unique<Language>(std::move(profile), grammar);
    // A bundled one also has selectors for the dialects that extend it.
    if (IsProfilePath(locator)) CheckProfile(*made, own);
    language = std::move(made);
  }
  return *language;
}

Vocabulary LoadVocabulary(const std::string& locator) {
  const Path path = ProfilePath(locator);
  const Profile& profile = LoadLanguage(locator).profile();
  const Path file = Beside(locator, "generators.toml");
  const Table own = IsFile(file) ? ReadToml(file) : Table();
  std::string words = own.ToToml();
  std::vector<Table> bases;
  for (Table table = own; table.Has("extends"); bases.push_back(table)) {
    const std::string name = table.String("extends");
    table = ReadToml(table.Within("extends", [&] { return Extended(name, "generators.toml"); }));
    words += table.ToToml();
  }
  bases.push_back(ReadToml(ShareDir() / "corpus" / "common.toml"));
  words += bases.back().ToToml();
  Vocabulary vocabulary = Vocabulary::Read(own, bases);
  if (IsProfilePath(locator) && file.parent_path() == path.parent_path())
    CheckVocabulary(LoadLanguage(locator), vocabulary, own);
  vocabulary.legality_origin = Beside(locator, "illegal.scm");
  vocabulary.legality = RulesIn(vocabulary.legality_origin);
  const Path rules = path.parent_path() / "grammar.json";
  vocabulary.grammar_json = TextOf(
      IsFile(rules) ? rules : ModulePath(profile, path.parent_path()).replace_extension(".json"));
  // The markers hold paths, which differ from one machine to the next.
  vocabulary.hash = Sha256(words + Regex("(?m)^;#line .*").Replace(vocabulary.legality, "") +
                           vocabulary.grammar_json);
  return vocabulary;
}

const Legality* LoadLegality(const std::string& locator) {
  static std::mutex mutex;
  static std::map<std::pair<const Grammar*, std::string>, Legality> loaded;
  const Grammar* grammar = LoadLanguage(locator).grammar();
  if (grammar == nullptr) return nullptr;
  const Path rules = Beside(locator, "illegal.scm");
  const std::string text = RulesIn(rules);
  const std::lock_guard lock(mutex);
  return &loaded.try_emplace({grammar, text}, *grammar, text, rules).first->second;
}

std::string SampleOf(const Language& language) {
  const Strings& samples = language.profile().shrink.samples;
  return (samples.empty() ? "" : samples[0]) + "  \n\n\n";
}

Path SeedFolder(const std::string& locator) { return ProfilePath(locator).parent_path() / "seeds"; }

Strings SomeSeedsOf(const std::string& locator, size_t most) {
  std::error_code absent;
  const std::set<Path> files(std::filesystem::directory_iterator(SeedFolder(locator), absent), {});
  Strings texts;
  for (const Path& file : files) {
    if (texts.size() < most && IsFile(file)) texts.push_back(ReadFile(file));
  }
  return texts;
}

std::vector<Path> FilesOfLanguage(const std::string& locator) {
  if (!IsProfilePath(locator)) return {};
  const Path folder = ProfilePath(locator).parent_path();
  const Profile& profile = LoadLanguage(locator).profile();
  std::vector<Path> files = {ProfilePath(locator), folder / "generators.toml",
                             folder / "illegal.scm", folder / "grammar.json"};
  if (profile.grammar.ends_with(".so")) {
    files.push_back(ModulePath(profile, folder));
    files.push_back(ModulePath(profile, folder).replace_extension(".json"));
  }
  for (const std::string& word : profile.validator.Words())
    files.push_back(FileIn(word).value_or(""));
  std::error_code absent;
  for (const Path& seed :
       std::filesystem::recursive_directory_iterator(SeedFolder(locator), absent))
    files.push_back(seed);
  std::erase_if(files, std::not_fn(IsFile));
  return files;
}

Strings BundledLanguages() {
  Strings names;
  for (const auto& entry : std::filesystem::directory_iterator(ShareDir() / "corpus")) {
    if (IsFile(entry.path() / "profile.toml")) names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

Strings ExtensionsOfBundled(const std::string& name) {
  const Table table = ReadToml(ProfilePath(name));
  return table.List("extensions");
}

std::string NoLanguage() { return ShareDir() / "corpus" / "bytes.toml"; }

}  // namespace fuzzd
