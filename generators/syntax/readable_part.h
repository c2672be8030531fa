// Cuts out of a text the statements that a parser cannot read, so that it can judge the rest.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/syntax/language.h"

namespace fuzzd {

struct ReadablePart {
  std::string text;
  Tree whole;
  std::vector<NodeId> cut;  // Statements of `whole`, in order.
};

// Statements are put back one run at a time, so of two that clash the later is cut. Empty if there
// is nothing that it reads, or if finding it would take too many questions.
std::optional<ReadablePart> FindReadablePart(const Language& language, std::string_view text,
                                             const std::function<bool(std::string_view)>& reads);

}  // namespace fuzzd
