#include "generators/whitespace/whitespace.h"

#include <algorithm>

#include "generators/base/long_work.h"
#include "generators/probe/render.h"

namespace fuzzd {
namespace {

class Permissions {
 public:
  Permissions(const Seed& seed, const GeneratorOptions& options)
      : tree_(seed.tree()),
        options_(options),
        verbatim_(std::ranges::any_of(options.verbatim_marks, [&](const std::string& mark) {
          return HasText(seed.text(), mark);
        })) {
    for (const WhitespaceRead& read : options.reads)
      inside_.push_back(Enclosed(read.inside, tree_));
    const std::string_view text = tree_.text();
    for (size_t end = LineEnd(text, 0); end < text.size(); end = LineEnd(text, end + 1))
      line_ends_.push_back(end);
    line_ends_.push_back(text.size());
  }

  bool Allow(const Gap& gap, Variation variation) const {
    const bool local = !CoversWholeFile(variation);
    if (local && (verbatim_ || MovesAlignedComment(gap, variation))) return false;
    return std::ranges::none_of(options_.reads, [&](const WhitespaceRead& read) {
      return (read.variation == variation || (local && read.variation == Variation::kNone)) &&
             (read.parent.empty() || read.parent.Matches(tree_, gap.around.parent)) &&
             (read.after.empty() ||
              (gap.around.left != kNoNode && read.after.Matches(tree_, gap.around.left))) &&
             (read.inside.empty() || inside_[&read - options_.reads.data()][gap.around.parent]);
    });
  }

 private:
  // The column of a comment that goes on over the next line tells what belongs to it.
  bool MovesAlignedComment(const Gap& gap, Variation variation) const {
    if (variation == Variation::kTrailing || variation == Variation::kBlank) return false;
    const size_t line_end = *std::ranges::lower_bound(line_ends_, gap.span.end);
    const std::vector<Span>& comments = tree_.comments();
    const auto next = std::ranges::lower_bound(comments, line_end, {}, &Span::begin);
    if (next == comments.begin() || std::prev(next)->begin < gap.span.end) return false;
    return std::prev(next)->end > line_end ||
           (next != comments.end() && Trim(SpanOf(line_end, next->begin).In(tree_.text())).empty());
  }

  const Tree& tree_;
  const GeneratorOptions& options_;
  bool verbatim_;
  std::vector<std::vector<bool>> inside_;  // For each of the reads, by node.
  std::vector<ByteOffset> line_ends_;
};

}  // namespace

std::unique_ptr<Generator> MakeWhitespaceGenerator(const Seed& seed,
                                                   const GeneratorOptions& options) {
  const Permissions permissions(seed, options);
  const LongWork work;
  auto list = std::make_unique<ProbeList>(seed);
  for (size_t number = 1; number < kVariationNames.size(); ++number) {
    const auto variation = static_cast<Variation>(number);
    if (variation == Variation::kTab && !seed.language().allows_tabs()) continue;
    const Recipe& recipe = options.book->Of(variation);
    const size_t gaps = std::min(seed.gaps().size(), CoversWholeFile(variation) ? 1 : SIZE_MAX);
    for (uint32_t index = 0; index < gaps; ++index) {
      work.Check();
      const Gap& gap = seed.gaps()[index];
      if (!RenderVariation(seed, gap, variation).empty() && permissions.Allow(gap, variation)) {
        list->Add({index, &recipe});
      }
    }
  }
  list->PutNewContextsFirst();
  list->Interleave();
  return list;
}

Edits TidyWhitespace(const Seed& seed, const GeneratorOptions& options) {
  Edits edits;
  if (seed.gaps().empty()) return edits;
  const Permissions permissions(seed, options);
  const std::string_view text = seed.text();
  if (text.starts_with(kBom) && permissions.Allow(seed.gaps()[0], Variation::kBom)) {
    edits.push_back({SpanOf(0, kBom.size()), ""});
  }
  for (const Gap& gap : seed.gaps()) {
    const size_t blanks = std::min(text.find_first_not_of(" \t", gap.span.begin), text.size());
    const Span run = SpanOf(gap.span.begin, std::min<size_t>(blanks, gap.span.end));
    if (gap.around.left != kNoNode && !gap.has_comment && run.size() > 0) {
      if (gap.has_newline && permissions.Allow(gap, Variation::kTrailing)) {
        edits.push_back({run, ""});
      } else if (!gap.has_newline && run.size() > 1 &&
                 permissions.Allow(gap, Variation::kStretch)) {
        edits.push_back({run, " "});
      }
    }
    for (ByteOffset at = gap.span.begin; at < gap.span.end; ++at) {
      if (text.substr(at).starts_with("\r\n") && permissions.Allow(gap, Variation::kCrlf)) {
        edits.push_back({{at, at + 1}, ""});
      }
    }
  }
  return edits;
}

}  // namespace fuzzd
