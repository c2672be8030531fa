// The two halves of the corpus: each file as written, and as the target formats it.
#pragma once

#include <optional>
#include <string>
#include <vector>
#include "service/oracle/judge.h"
#include "service/store/seeds.h"

namespace fuzzd {

struct Preparation {
  Fate fate = Fate::kFormatted;
  std::string message;
  // The output, if it differs. For a file that the target fails on, the declarations that it
  // accepts, so that one bug does not hide the rest of the file.
  std::optional<std::string> derived;
};

// Whether a file's verdict leaves its probes something to be compared with.
bool CanBeProbed(const Verdict& verdict);

std::vector<Preparation> Prepare(Judge& judge, const Strings& texts);

}  // namespace fuzzd
