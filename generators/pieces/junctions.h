// Which nodes stand side by side under which, in programs that are known to be legal. Where nobody
// has written down a language's rules, a program that has only such junctions is likely to be
// legal.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include "generators/syntax/language.h"

namespace fuzzd {

class Junctions {
 public:
  // The language has a grammar.
  explicit Junctions(const Language& language);

  void Add(const Tree& tree);
  size_t CountUnknown(const Tree& tree) const;

 private:
  struct Uses {
    size_t count = 0;
    absl::flat_hash_set<uint64_t> texts;  // Of the token after the junction.
  };

  template <typename Visit>
  void ForEach(const Tree& tree, Visit visit) const;

  const Profile& profile_;
  absl::flat_hash_set<std::string>
      keywords_;  // A grammar reads one as a name where it is out of place.
  absl::flat_hash_map<uint64_t, Uses> known_;
};

}  // namespace fuzzd
