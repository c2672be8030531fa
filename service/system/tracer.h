// Watches a program and all its descendants through ptrace, which also sees into static binaries.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "service/system/process.h"

namespace fuzzd {

struct Execution {
  Path program;  // For a script, its interpreter.
  Strings argv;
};

struct Trace {
  // The files that were run or opened for reading, with links resolved, and the names that they
  // were called by.
  std::map<Path, Path> read;
  std::set<Path> written;
  // The programs that led, one through the other, to the one that read the input.
  std::vector<Execution> to_reader;
};

// Runs it in `folder`, where `input` is the path of the file that is also its standard input. A run
// that fails or takes too long has a trace like any other. Throws if tracing is not allowed here.
Trace TraceProcess(const Invocation& invocation, const Path& input, const Limits& limits,
                   const Stop& stop, const Path& folder);

}  // namespace fuzzd
