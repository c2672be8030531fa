// The files that a run looks at.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "service/target/target.h"

namespace fuzzd {

struct CorpusFile {
  std::string path;
  uint32_t name_starts = 0;
  uint32_t size = 0;
  const TargetLanguage* lang = nullptr;
  bool is_kept = false;  // It is a kept program, and no file of the corpus.

  // Its path within the tree that it was found in, as labels give it.
  std::string name() const { return path.substr(name_starts); }
};

// As in .gitignore, a glob without a slash stands for a name at any depth. Any other may start at
// any folder of the path.
bool IsExcluded(const Strings& globs, const Path& path);

// Each root is a file or a tree, of which the files in the target's languages count unless git
// would ignore them or the target excludes them. With no root, the bundled seeds. Throws if
// that leaves nothing.
std::vector<CorpusFile> ListCorpus(const Target& target, const Strings& roots, const Stop& stop);

// Sorts the files by language, and cuts them into ranges of one language and at most `most` files.
std::vector<Span> BatchesOf(std::vector<CorpusFile>& files, size_t most);

// Throws as ReadSource does, and for a file that is nested too deeply or was not fetched.
std::string ReadSeed(const Language& language, const Path& path);

struct CorpusInput {
  std::string text;
  Choice choice;
};
// As ReadSeed, but of a fixture only the input, with the options that it asks for.
CorpusInput ReadInput(const CorpusFile& file);

// The texts of some of the files in this language; always the same ones.
Strings SampleOf(std::span<const CorpusFile> files, const TargetLanguage& lang);

}  // namespace fuzzd
