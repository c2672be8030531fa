// One thread's runners for one language of one target.
#pragma once

#include <memory>

#include "service/system/stop.h"
#include "service/target/runner.h"
#include "service/target/target.h"

namespace fuzzd {

struct Toolkit {
  // `against` is the build to report drift from, or null.
  Toolkit(const Target& target, const Dialect& dialect, const Target* against, const Stop& stop);

  // The parser whose answer is the same exactly for programs of the same meaning, or null.
  Runner* trees() const {
    return programs.parsers.validator_prints_tree ? validator.get() : tree_printer.get();
  }

  const Target& target;
  const Dialect& dialect;
  const Programs& programs;
  const Stop& stop;
  // All but the formatter may be null.
  std::unique_ptr<Runner> formatter;
  std::unique_ptr<Runner> reference;
  std::unique_ptr<Runner> unchecked;
  std::unique_ptr<Runner> validator;
  std::unique_ptr<Runner> tree_printer;
  std::unique_ptr<Runner> strict_validator;
  std::unique_ptr<Runner> ast;
  std::unique_ptr<Runner> dump;
  std::unique_ptr<Runner> trace;
  std::unique_ptr<Runner> audit;
  std::map<std::string, std::unique_ptr<Runner>> stages;
};

}  // namespace fuzzd
