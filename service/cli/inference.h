// A command after "--" that comes with paths, and with no language.
#pragma once

#include "service/cli/request.h"
#include "service/learn/learn.h"

namespace fuzzd {

bool NeedsInference(const Request& request);

// The command alone, with no language.
TargetSpec BareSpec(const Request& request);

// Gives the request its languages and keys. What is learned is kept in the state for the next time,
// and the time for that is no part of a budget.
void Infer(Request& request);

Strings LearnedProfiles(const Path& state);

// Replaces `to`.
void CopyFolder(const Path& from, const Path& to);

}  // namespace fuzzd
