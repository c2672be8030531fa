// What fuzzd takes from libgit2: line diffs, old versions of files, and .gitignore rules.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/base/text.h"
#include "service/system/files.h"

struct git_index;
struct git_repository;

namespace fuzzd {

// Whole lines of one text that stand in place of whole lines of another.
struct Hunk {
  Span before;
  Span after;
};

std::vector<Hunk> DiffLines(std::string_view before, std::string_view after);
// Hunks with three lines of context, without file headers. Empty if the texts are equal.
std::string UnifiedDiff(std::string_view before, std::string_view after);

// What a file held at a revision of the repository that it is in. Empty if it was not there. Throws
// if there is no repository or no such revision.
std::optional<std::string> ReadAtRevision(const Path& file, const std::string& revision);

// The ignore rules that hold under a folder, whether or not it is in a repository. A folder that
// is itself ignored was asked for on purpose, so only the rules within it apply. As in git, no rule
// holds for what is tracked.
class IgnoreRules {
 public:
  explicit IgnoreRules(const Path& folder);

  // `relative` is a path within the folder.
  bool Ignores(const Path& relative, bool is_folder) const;

 private:
  bool IsTracked(const Path& relative, bool is_folder) const;

  std::shared_ptr<git_repository> repository_;  // Null if no rule may be applied.
  Path prefix_;
  std::shared_ptr<git_index> index_;
  Path index_prefix_;
};

}  // namespace fuzzd
