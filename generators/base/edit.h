// Edits to a text. Probes, twins and shrinking candidates are all a text plus edits.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generators/base/text.h"

namespace fuzzd {

struct Edit {
  Span span;
  std::string text;

  bool operator==(const Edit&) const = default;
};

// Sorted by position, and not overlapping.
using Edits = std::vector<Edit>;

void SortEdits(Edits& edits);
bool AreDisjoint(const Edits& sorted);

std::string Splice(std::string_view text, const Edits& edits);
// The edits that turn Splice(text, edits) back into `text`.
Edits Invert(std::string_view text, const Edits& edits);

// Moves `carried` over to the text that `change` makes. An edit whose span the change deletes is
// dropped; one whose span it rewrites from within covers the new bytes.
Edits Rebase(const Edits& carried, const Edits& change);

}  // namespace fuzzd
