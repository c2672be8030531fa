// Keeps copies of builds in the state folder, so that a sweep survives a rebuild and an old build
// can be replayed. Each file is stored once, under objects/, and hard-linked into its pins.
#pragma once

#include <functional>
#include <string>

#include "service/system/files.h"
#include "service/system/stop.h"
#include "service/target/pin.h"

namespace fuzzd {

class PinStore {
 public:
  explicit PinStore(const Path& folder) : folder_(Absolute(folder)) {}

  // Remembers the hashes of large files for as long as they do not change.
  std::string Hash(const Path& file) const;

  // Copies the pin's files. It stays where it is unless `behaves_the_same` accepts the copy.
  void Keep(Pin& pin, const std::function<bool(const Pin&)>& behaves_the_same,
            const Stop& stop) const;
  // Prepares a stored pin for running. Throws if one of its files is gone or has changed.
  void Restore(Pin& pin) const;
  // Removes every other pin, and the files that only those used.
  void KeepOnly(const Strings& hashes) const;

 private:
  void Copy(const Pin& pin, const PinnedFile& file) const;
  bool LinkNeighbours(const Pin& pin, const PinnedFile& file) const;

  Path folder_;
};

}  // namespace fuzzd
