#include "generators/base/edit.h"

#include <algorithm>
#include <cstdint>

namespace fuzzd {
namespace {

int64_t Growth(const Edit& edit) {
  return static_cast<int64_t>(edit.text.size()) - edit.span.size();
}

ByteOffset Shifted(ByteOffset offset, int64_t by) { return static_cast<ByteOffset>(offset + by); }

}  // namespace

void SortEdits(Edits& edits) {
  std::ranges::stable_sort(
      edits, {}, [](const Edit& edit) { return std::pair(edit.span.begin, edit.span.end); });
}

bool AreDisjoint(const Edits& sorted) {
  return std::ranges::adjacent_find(sorted, [](const Edit& a, const Edit& b) {
           return a.span.end > b.span.begin;
         }) == sorted.end();
}

std::string Splice(std::string_view text, const Edits& edits) {
  std::string out;
  out.reserve(text.size() + 16 * edits.size());
  size_t done = 0;
  for (const Edit& edit : edits) {
    out.append(text.substr(done, edit.span.begin - done)).append(edit.text);
    done = edit.span.end;
  }
  return out.append(text.substr(done));
}

Edits Invert(std::string_view text, const Edits& edits) {
  Edits inverse;
  int64_t shift = 0;
  for (const Edit& edit : edits) {
    const ByteOffset begin = Shifted(edit.span.begin, shift);
    inverse.push_back({SpanOf(begin, begin + edit.text.size()), std::string(edit.span.In(text))});
    shift += Growth(edit);
  }
  return inverse;
}

Edits Rebase(const Edits& carried, const Edits& change) {
  Edits moved;
  for (const Edit& edit : carried) {
    int64_t before = 0;
    int64_t inside = 0;
    bool deleted = false;
    for (const Edit& step : change) {
      if (step.span.end <= edit.span.begin) {
        before += Growth(step);
      } else if (step.span.begin >= edit.span.end) {
        break;
      } else if (edit.span.Covers(step.span)) {
        inside += Growth(step);
      } else {
        deleted = true;
      }
    }
    const Span span{Shifted(edit.span.begin, before), Shifted(edit.span.end, before + inside)};
    if (!deleted && (span.size() > 0 || edit.span.size() == 0)) moved.push_back({span, edit.text});
  }
  return moved;
}

}  // namespace fuzzd
