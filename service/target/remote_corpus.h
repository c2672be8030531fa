// An item of a target's `corpus` that is fetched: a git commit, or an archive with its SHA-256.
#pragma once

#include <string>

#include "generators/base/table.h"

namespace fuzzd {

struct RemoteCorpus {
  bool is_git = false;
  std::string source;  // A URL or a path.
  std::string hash;    // The commit, or the SHA-256.
  std::string folder;  // The part of it to sweep; empty for all.

  static RemoteCorpus Read(const Table& table);
  // As an inline table.
  std::string ToToml() const;
};

// A target's keys as TOML, with no credentials in the URLs of its corpus. A fetched corpus is
// found by its hash.
std::string StorableToml(const Table& target);

}  // namespace fuzzd
