#include "tests/generators/support.h"

#include <algorithm>

#include "generators/base/error.h"
#include "generators/probe/render.h"
#include "service/target/languages.h"

namespace fuzzd {

Subject::Subject(const Language& language, std::string_view text)
    : seed(language, text),
      book(language.profile().comments, {{"skip", "fmt: skip"}, {"off", "fmt: off", true}}),
      options{.book = &book} {}

Subject::Subject(const std::string& language, std::string_view text)
    : Subject(LoadLanguage(language), text) {}

std::vector<Sites> Subject::Probes(std::string_view lane) const {
  const auto generator = kGenerators.at(std::string(lane))(seed, options);
  std::vector<Sites> probes;
  probes.reserve(generator->size());
  for (uint64_t index = 0; index < generator->size(); ++index) {
    probes.push_back(generator->At(index));
  }
  return probes;
}

std::string Subject::Input(const Sites& sites) const {
  return Splice(seed.text(), Render(seed, sites));
}

Sites Subject::Find(const std::string& suffix) const {
  return FindProbe(seed, book, Label::Parse("a" + suffix).value());
}

Strings Subject::Labels(std::string_view lane) const {
  Strings labels;
  for (const Sites& sites : Probes(lane)) labels.push_back(NameProbe(seed, sites).Suffix());
  return labels;
}

Strings LanguagesWithGrammar() {
  Strings names = BundledLanguages();
  std::erase_if(names,
                [](const std::string& name) { return LoadLanguage(name).grammar() == nullptr; });
  return names;
}

Strings LanguagesWithComments() {
  Strings names = BundledLanguages();
  std::erase_if(names, [](const std::string& name) {
    return MarkedComment(LoadLanguage(name).profile().comments).empty();
  });
  return names;
}

std::vector<SeedFile> BundledSeeds(const std::string& language) {
  std::vector<SeedFile> seeds;
  for (const auto& entry : std::filesystem::directory_iterator(SeedFolder(language))) {
    seeds.push_back({entry.path().filename(), ReadFile(entry.path())});
  }
  std::ranges::sort(seeds, {}, &SeedFile::name);
  return seeds;
}

std::string ErrorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace fuzzd
