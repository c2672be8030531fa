// The language's own parsers, as far as this machine has them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/syntax/language.h"
#include "service/system/stop.h"
#include "service/target/command.h"
#include "service/target/driver.h"

namespace fuzzd {

struct Parsers {
  std::optional<Program> validator;  // Says what is valid.
  bool validator_prints_tree = false;
  // The profile's parser, where a target's own says only what is valid.
  std::optional<Program> tree_printer;
  std::optional<Program> strict;
  std::vector<SyntaxSample> syntax;
  std::string known_syntax;  // The ids of those that the target formats.
  std::string trouble;       // Why the profile's parser cannot be used, if it cannot.
};

// Tries each on `sample`. `of_target` are the placeholders of the target's own commands, and the
// formatter is asked about recent syntax if a parser wants to be told. `like` are those of the
// same pin under other arguments, which spare all that.
Parsers FindParsers(const Language& language, std::string_view sample, const Program& formatter,
                    const Placeholders& of_target, const Parsers* like, const Stop& stop);

}  // namespace fuzzd
