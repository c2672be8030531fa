#include "service/lanes/pieces_supply.h"

#include <set>

#include "service/target/languages.h"

namespace fuzzd {

std::shared_ptr<const SeedPieces> LoadSeedPieces(const std::string& locator, Strings files) {
  const Language& language = LoadLanguage(locator);
  std::error_code absent;
  for (const Path& path : std::set<Path>(
           std::filesystem::recursive_directory_iterator(SeedFolder(locator), absent), {})) {
    if (!IsFile(path) || !HasExtension(path, language.profile().extensions)) continue;
    if (std::string text = ReadFile(path); IsUtf8(text)) files.push_back(std::move(text));
  }
  return std::make_shared<SeedPieces>(language, LoadVocabulary(locator), std::move(files));
}

const Strings& PiecesSupply::Sample(const TargetLanguage& lang) {
  const std::lock_guard lock(mutex_);
  if (!samples_.contains(&lang)) samples_[&lang] = sampler_(lang);
  return samples_[&lang];
}

std::shared_ptr<const SeedPieces> PiecesSupply::For(const TargetLanguage& lang, bool with_corpus) {
  const std::lock_guard lock(mutex_);
  with_corpus &= !Sample(lang).empty();
  std::shared_ptr<const SeedPieces>& pieces = loaded_[{&lang, with_corpus}];
  if (!pieces) pieces = LoadSeedPieces(lang.locator(), with_corpus ? Sample(lang) : Strings());
  return pieces->files().empty() && !Sample(lang).empty() ? For(lang, true) : pieces;
}

}  // namespace fuzzd
