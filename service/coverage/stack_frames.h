// The places that a crash's own message names. A native program leaves no counts when it dies.
#pragma once

#include "service/coverage/suspects.h"

namespace fuzzd {

struct StackFrame {
  BlockId block;
  CodePlace place;
};

// The places in a stack trace that are in these files, the innermost first.
std::vector<StackFrame> FindFrames(std::string_view message, const BlockSet& known,
                                   const FileFinder& file_of);

}  // namespace fuzzd
