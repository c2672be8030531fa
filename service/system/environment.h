// What a child learns of this process's environment. Its messages are stored, served and committed,
// so it gets no variable that could hold a secret unless the user says so.
#pragma once

#include <string_view>

#include "generators/base/text.h"

namespace fuzzd {

// For the user's own tools, such as git and cargo, whose messages are never stored with a finding.
inline constexpr std::string_view kEveryVariable = "*";

// The entries, as NAME=value, whose names are listed. A name may end in '*'. fuzzd's own secrets
// are never among them.
Strings VariablesNamed(const Strings& names);

// `overrides`, then the usual variables and the `passed` ones.
Strings ChildEnvironment(const Strings& overrides, const Strings& passed);

}  // namespace fuzzd
