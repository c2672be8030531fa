#include "service/sweep/seed_file.h"

#include "generators/base/error.h"
#include "generators/syntax/nesting.h"
#include "service/system/fetched_tree.h"
#include "service/system/source_files.h"

namespace fuzzd {
namespace {

// Some work on a tree grows with its size times its depth. Written code stays far below this, and
// so do the inputs of the `nesting` lane.
constexpr int kMaxLevels = 2000;

void CheckDepth(const Tree& tree, const Path& path) {
  if (const NodeId id = FirstDeeperThan(tree, kMaxLevels); id != kNoNode)
    Fail("{}:{} is nested too deeply: the limit for a source file is {} levels", path.string(),
         LineNumber(tree.text(), tree[id].span.begin), kMaxLevels);
}

}  // namespace

std::string ReadSeed(const Language& language, const Path& path) {
  if (!IsFile(path) &&
      Contains(LeftOutOfFetched(path.parent_path()).value_or(Strings()), path.filename().native()))
    Fail("{} is a link or a device, which a remote corpus may not have", path.string());
  std::string text = ReadSource(path);
  if (text.size() < kMaxLevels / 2) return text;
  // The lexer is quicker to refuse, but sees only brackets.
  if (language.profile().lexer) CheckDepth(language.Scan(text), path);
  if (language.grammar() != nullptr) CheckDepth(language.Parse(text), path);
  return text;
}

}  // namespace fuzzd
