#include "service/conformance/case_language.h"

#include "service/target/languages.h"

namespace fuzzd {
namespace {

std::string Canonical(const std::string& language) {
  static const Table kAliases = ReadToml(ShareDir() / "corpus" / "aliases.toml");
  return kAliases.String(Lower(language), Lower(language));
}

bool IsBundled(const std::string& word) {
  return std::ranges::any_of(BundledLanguages(), [&](const std::string& name) {
    return name == word || Contains(LoadLanguage(name).profile().extensions, "." + word);
  });
}

}  // namespace

const TargetLanguage* FindLanguage(const Target& target, const std::string& language) {
  const std::string word = Canonical(language);
  for (const TargetLanguage* lang : {target.FindLanguage(word), target.LanguageOf("a." + word)}) {
    if (lang != nullptr) return lang;
  }
  for (const auto& lang : target.languages()) {
    if (lang->locator() == NoLanguage()) return lang.get();
  }
  const bool is_the_only_one = target.HasOneFamily() && !IsBundled(word);
  return word.empty() || is_the_only_one ? target.languages()[0].get() : nullptr;
}

std::string KeysForLanguage(const Target& target, const std::string& language) {
  const std::string word = Canonical(language);
  const std::string file = "a." + word;
  const TargetLanguage* lang = FindLanguage(target, language);
  if (word.empty() || file != AsFileName(file) || (lang == nullptr && IsBundled(word))) return "";
  const Language& taken = lang != nullptr ? lang->language() : LoadLanguage(NoLanguage());
  const bool has_profile = lang != nullptr && lang->locator() != NoLanguage();
  if (has_profile &&
      (!Contains(taken.profile().extensions, "." + word) || file == taken.FileName() ||
       target.spec().source.Child("file_names").Has(taken.name())))
    return "";
  Strings languages = target.spec().languages;
  if (lang == nullptr) languages.push_back(NoLanguage());
  return fmt::format("languages = {}\nfile_names = {{ {} = {} }}\n", ToTomlList(languages),
                     ToTomlString(taken.name()), ToTomlString(file));
}

}  // namespace fuzzd
