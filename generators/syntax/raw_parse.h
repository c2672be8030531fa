// tree-sitter's own trees, from a parse that the thread's supervisor can end.
#pragma once

#include <tree_sitter/api.h>

#include <memory>
#include <string_view>

namespace fuzzd {

using RawTree = std::unique_ptr<TSTree, decltype(&ts_tree_delete)>;

// Null if it meets an error and is not to recover. `old` may be null.
RawTree ParseRaw(const TSLanguage* language, std::string_view source, const TSTree* old,
                 bool recovers);

}  // namespace fuzzd
