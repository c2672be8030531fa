#include "service/system/fetched_tree.h"

namespace fuzzd {
namespace {

constexpr const char* kMark = ".fuzzd-fetched";

}  // namespace

void MarkAsFetched(const Path& tree, const Strings& left_out) {
  WriteFile(tree / kMark, Join(left_out, std::string(1, '\0')));
}

std::optional<Strings> LeftOutOfFetched(const Path& folder) {
  const Path whole = Absolute(folder / "").parent_path();
  Path tree = whole;
  for (; !IsFile(tree / kMark); tree = tree.parent_path()) {
    if (!tree.has_relative_path()) return std::nullopt;
  }
  Strings names;
  for (const std::string& entry : Split(ReadFile(tree / kMark), '\0')) {
    const Path name = (tree / entry).lexically_relative(whole);
    if (!entry.empty() && StaysInside(name)) names.push_back(name);
  }
  return names;
}

}  // namespace fuzzd
