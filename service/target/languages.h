// Loads languages at run time: a profile, and the grammar module that it names.
#pragma once

#include <string>

#include "generators/stock/vocabulary.h"
#include "generators/syntax/language.h"
#include "service/system/files.h"

namespace fuzzd {

class Legality;

// `reference` is the name of a bundled language, or the path of a profile. A language is loaded
// once and lives as long as the process.
const Language& LoadLanguage(const std::string& reference);
bool IsProfilePath(const std::string& reference);

// From generators.toml and illegal.scm beside the profile, and the grammar's grammar.json.
Vocabulary LoadVocabulary(const std::string& reference);

// The rules of that vocabulary, which live as long as the process. Null without a grammar.
const Legality* LoadLegality(const std::string& reference);

// A small valid program that any formatter changes.
std::string SampleOf(const Language& language);

// The folder of seeds beside the language's profile. It need not exist.
Path SeedFolder(const std::string& reference);
// The texts of the first few of them.
Strings SomeSeedsOf(const std::string& reference, size_t most);
// Of a user's profile: all that it is read from, with its seeds. None for a bundled language.
std::vector<Path> FilesOfLanguage(const std::string& reference);
Strings BundledLanguages();
// The profile that stands in where there is no language. Nothing can be said of its programs.
std::string NoLanguage();

}  // namespace fuzzd
