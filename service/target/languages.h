// Loads languages at run time: a profile, and the grammar module that it names.
#pragma once

#include <string>

#include "generators/pieces/vocabulary.h"
#include "generators/syntax/language.h"
#include "service/system/files.h"

namespace fuzzd {

class Legality;

// `locator` is the name of a bundled language, or the path of a profile. A language is loaded
// once and lives as long as the process.
const Language& LoadLanguage(const std::string& locator);
bool IsProfilePath(const std::string& locator);

// From generators.toml and illegal.scm beside the profile, and the grammar's grammar.json.
Vocabulary LoadVocabulary(const std::string& locator);

// The rules of that vocabulary, which live as long as the process. Null without a grammar.
const Legality* LoadLegality(const std::string& locator);

// A small valid program that any formatter changes.
std::string SampleOf(const Language& language);

// The folder of seeds beside the language's profile. It need not exist.
Path SeedFolder(const std::string& locator);
// The texts of the first few of them.
Strings SomeSeedsOf(const std::string& locator, size_t most);
// Of a user's profile: all that it is read from, with its seeds. None for a bundled language.
std::vector<Path> FilesOfLanguage(const std::string& locator);
Strings BundledLanguages();
// It loads no grammar.
Strings ExtensionsOfBundled(const std::string& name);
// The profile that stands in where there is no language. Nothing can be said of its programs.
std::string NoLanguage();

}  // namespace fuzzd
