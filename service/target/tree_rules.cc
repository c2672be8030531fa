#include "service/target/tree_rules.h"

namespace fuzzd {

TreeRules TreeRules::Read(const Table& table) {
  table.AllowOnly({"pages", "children", "diagnostics", "code", "level", "ignore"});
  const auto pointer = [&](std::string_view key, std::string_view fallback) {
    static const Pattern kPointer("^(/([^~]|~[01])*)?$");
    std::string value = table.String(key, fallback);
    if (!kPointer.Finds(value)) table.Reject(key, "expected a JSON pointer, such as /ast/children");
    return value;
  };
  return {pointer("pages", "/ast/children"),
          pointer("children", "/children"),
          pointer("diagnostics", "/diagnostics"),
          pointer("code", "/code"),
          pointer("level", "/level"),
          table.List("ignore")};
}

}  // namespace fuzzd
