// Compiles a tree-sitter grammar, and learns what its kinds of node are from the user's files.
#pragma once

#include "service/learn/draft.h"
#include "service/learn/formatter.h"

namespace fuzzd {

// `source` is the grammar's folder, or its `src`. Names the draft after it.
void CompileGrammar(const Path& source, Draft& draft, const Stop& stop);

Reader ReaderOf(const Language& language);

// The draft has its comment forms.
void LearnNodes(const Strings& files, Draft& draft);

}  // namespace fuzzd
