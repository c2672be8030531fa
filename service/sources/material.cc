#include "service/sources/material.h"

#include <algorithm>

#include "generators/base/hash.h"
#include "service/system/extension.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

Strings WithBundled(const std::string& reference, Strings files) {
  for (std::string& text : BundledSeedTexts(reference)) files.push_back(std::move(text));
  return files;
}

}  // namespace

Strings BundledSeedTexts(const std::string& reference) {
  const Strings& extensions = LoadLanguage(reference).profile().extensions;
  std::vector<Path> paths;
  std::error_code absent;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(SeedFolder(reference), absent)) {
    if (IsFile(entry.path()) && HasExtension(entry.path(), extensions))
      paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  Strings texts;
  for (const Path& path : paths) {
    if (std::string text = ReadFile(path); IsUtf8(text)) texts.push_back(std::move(text));
  }
  return texts;
}

Material::Material(const std::string& reference, Strings files)
    : vocabulary_(LoadVocabulary(reference)),
      stock_(LoadLanguage(reference), vocabulary_, WithBundled(reference, std::move(files))),
      hash_(Sha256(vocabulary_.hash + Join(stock_.files(), "\f"))) {}

const Mutator& Material::mutator() const {
  const std::lock_guard lock(mutex_);
  return mutator_ ? *mutator_ : mutator_.emplace(stock_);
}

}  // namespace fuzzd
