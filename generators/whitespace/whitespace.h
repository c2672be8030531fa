// Changes to whitespace that must not change a formatter's output.
#pragma once

#include <memory>

#include "generators/base/edit.h"
#include "generators/probe/generator.h"

namespace fuzzd {

std::unique_ptr<Generator> MakeWhitespaceGenerator(const Seed& seed,
                                                   const GeneratorOptions& options);

// The reverse, for a file that comes with odd whitespace: the edits that take out stretched and
// trailing spaces, carriage returns and the byte-order mark, unless the target reads them.
Edits TidyWhitespace(const Seed& seed, const GeneratorOptions& options);

}  // namespace fuzzd
