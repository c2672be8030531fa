#include "service/oracle/toolkit.h"

#include "generators/base/error.h"
#include "generators/base/hash.h"

namespace fuzzd {

Toolkit::Toolkit(const Target& target, const Dialect& dialect, const Target* against,
                 const Stop& stop)
    : target(target), dialect(dialect), programs(dialect.programs(stop)), stop(stop) {
  const auto make = [&](const Program& program, const Target& owner, std::string_view role) {
    const std::string identity = fmt::format("{} {} {} {}", owner.build(), NameOf(program.driver),
                                             dialect.language().profile().hash, role);
    return std::make_unique<Runner>(program, Hash64(identity), target.cache(), stop);
  };
  const auto make_optional = [&](const std::optional<Program>& program, std::string_view role) {
    return program ? make(*program, target, role) : nullptr;
  };
  formatter = make(programs.formatter, target, "format");
  unchecked = make_optional(programs.unchecked, "format unchecked");
  validator = make_optional(programs.parsers.validator, "validate");
  tree_printer = make_optional(programs.parsers.tree_printer, "print the tree");
  strict_validator = make_optional(programs.parsers.strict, "validate strictly");
  ast = make_optional(programs.ast, "ast");
  dump = make_optional(programs.dump, "dump");
  trace = make_optional(programs.trace, "trace");
  audit = make_optional(programs.audit, "audit");
  for (const auto& [name, program] : programs.stages)
    stages[name] = make(program, target, "stage " + name);
  if (against == nullptr) return;
  const Dialect* same = against->FindDialect(dialect.language().name());
  if (same == nullptr) Fail("the reference does not format {}", dialect.language().name());
  reference = make(same->programs(stop).formatter, *against, "format");
}

}  // namespace fuzzd
