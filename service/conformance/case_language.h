// From the language that a case gives, by a name or an extension, to the target that runs it.
#pragma once

#include <string>

#include "service/target/target.h"

namespace fuzzd {

// Null if the target has no such language, and no stand-in for it.
const TargetLanguage* FindLanguage(const Target& target, const std::string& language);

// The keys to lay over the target's, as TOML, so that `{file}` has the case's extension, and so
// that it takes a language that has no profile. Empty if it needs none.
std::string KeysForLanguage(const Target& target, const std::string& language);

}  // namespace fuzzd
