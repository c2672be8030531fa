// Which of a user's files a command formats, and how it is given one.
#pragma once

#include <string>
#include <vector>

#include "service/system/stop.h"
#include "service/target/spec.h"

namespace fuzzd {

struct Calling {
  bool adds_path = false;  // The command does not read standard input.
  bool in_place = false;

  Strings Command(Strings given) const;
  TargetSpec AppliedTo(const TargetSpec& spec) const;
};

// The files of one language.
struct FileGroup {
  std::string bundled;  // The language's name, if it is bundled.
  std::string extension;
  std::vector<Path> files;  // In an order that mixes their folders.
  uint64_t bytes = 0;
};

// The largest first. Without `knows_bundled`, each extension is a group. Throws if there is no
// file.
std::vector<FileGroup> GroupFiles(const Strings& roots, const Strings& exclude, bool knows_bundled,
                                  const Stop& stop);

// The texts of the first files that can be read, up to so many files and bytes.
Strings ReadSome(const FileGroup& group, size_t most, size_t most_bytes);

// Throws, with what the command said, if it formats too few of the texts in any way.
Calling FindCalling(const TargetSpec& spec, const std::string& file_name, const Strings& texts,
                    Stop& stop);

}  // namespace fuzzd
