// For inputs that are not programs.
#include "service/reduce/passes.h"

namespace fuzzd {
namespace {

// Finer cuts wait until the coarser ones have made the input smaller.
constexpr size_t kMostByteCuts = 256;

}  // namespace

Changes DropBytes(const Subject& subject) {
  const size_t size = subject.tree.text().size();
  Changes changes;
  for (size_t length = (size + 1) / 2; length > 0 && size / length <= kMostByteCuts;
       length = length == 1 ? 0 : (length + 1) / 2) {
    for (size_t at = 0; at < size; at += length)
      changes.push_back({{SpanOf(at, std::min(at + length, size)), ""}});
  }
  return changes;
}

Changes PlainBytes(const Subject& subject) {
  const std::string_view text = subject.tree.text();
  Changes changes;
  for (size_t at = 0; at < text.size() && text.size() <= kMostByteCuts; ++at)
    changes.push_back({{SpanOf(at, at + 1), "a"}});
  return changes;
}

}  // namespace fuzzd
