#include "service/conformance/case_language.h"

#include "generators/base/error.h"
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

const Dialect* FindLanguage(const Target& target, const std::string& language) {
  const std::string word = Canonical(language);
  for (const Dialect* dialect : {target.FindDialect(word), target.DialectOf("a." + word)}) {
    if (dialect != nullptr) return dialect;
  }
  for (const auto& dialect : target.dialects()) {
    if (dialect->reference() == NoLanguage()) return dialect.get();
  }
  const bool is_the_only_one = target.dialects().size() == 1 && !IsBundled(word);
  return word.empty() || is_the_only_one ? target.dialects()[0].get() : nullptr;
}

std::string KeysForLanguage(const Target& target, const std::string& language) {
  const std::string word = Canonical(language);
  const std::string file = "a." + word;
  const Dialect* dialect = FindLanguage(target, language);
  if (word.empty() || file != AsFileName(file) || (dialect == nullptr && IsBundled(word)))
    return "";
  const Language& taken = dialect != nullptr ? dialect->language() : LoadLanguage(NoLanguage());
  const bool has_profile = dialect != nullptr && dialect->reference() != NoLanguage();
  if (has_profile &&
      (!Contains(taken.profile().extensions, "." + word) || file == taken.FileName() ||
       target.spec().source.Child("file_names").Has(taken.name())))
    return "";
  Strings languages = target.spec().languages;
  if (dialect == nullptr) languages.push_back(NoLanguage());
  return fmt::format("languages = {}\nfile_names = {{ {} = {} }}\n", ToTomlList(languages),
                     ToTomlString(taken.name()), ToTomlString(file));
}

}  // namespace fuzzd
