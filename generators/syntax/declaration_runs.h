// A seed's declarations in up to 64 runs, each with the comments before it and at the end of its
// line.
#pragma once

#include <functional>
#include <vector>

#include "generators/base/edit.h"
#include "generators/syntax/seed.h"

namespace fuzzd {

class DeclarationRuns {
 public:
  explicit DeclarationRuns(const Seed& seed);

  size_t size() const { return deletions_.size(); }
  // The seed with its preamble, and only some of the runs.
  std::string Keeping(const std::function<bool(size_t)>& is_kept) const;
  // One for each run.
  Strings EachAlone() const;

 private:
  const std::string text_;
  std::vector<Edits> deletions_;
};

}  // namespace fuzzd
