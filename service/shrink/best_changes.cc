#include "service/shrink/best_changes.h"

#include <algorithm>

namespace fuzzd {

Changes LargestFirst(Changes changes) {
  std::ranges::stable_sort(changes, std::greater(), [](const Edits& edits) {
    int64_t saved = 0;
    for (const Edit& edit : edits) saved += edit.span.size() - std::ssize(edit.text);
    return saved;
  });
  changes.resize(std::min(changes.size(), kMostChanges));
  return changes;
}

void Prune(Changes& changes) {
  if (changes.size() > 4 * kMostChanges) changes = LargestFirst(std::move(changes));
}

}  // namespace fuzzd
