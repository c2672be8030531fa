#include "generators/probe/render.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

namespace fuzzd {
namespace {

constexpr std::string_view kMarkerPrefix = "fz";
constexpr size_t kMarkerDigits = 3;
constexpr std::string_view kFiller =
    " is a remark that runs on for so long that no page of the usual width has room for it, however"
    " little else stands on its line";

std::string NextMarker(int& markers) {
  return fmt::format("{}{:0{}}", kMarkerPrefix, markers++ % kMaxMarkers, kMarkerDigits);
}

bool EndsLine(const CommentKind& kind) {
  return kind.form == Form::kLine || kind.place == Place::kOwnLine;
}

std::string CommentText(const CommentSyntax& syntax, const CommentKind& kind,
                        std::string_view new_line, int& markers) {
  std::string body = kind.directive.empty() ? NextMarker(markers) : kind.directive;
  body += kFiller.substr(0, kind.filler);
  if (kind.form == Form::kMultiLine) body += fmt::format("{}   {}", new_line, NextMarker(markers));
  if (kind.form == Form::kLine) return fmt::format("{} {}", syntax.line, body);
  return fmt::format("{} {} {}", syntax.block_open, body, syntax.block_close);
}

// A file with CRLF line ends keeps them.
std::string_view LineEnding(std::string_view text) {
  return text.substr(0, LineEnd(text, 0)).ends_with('\r') ? "\r\n" : "\n";
}

Edits CarriageReturns(const Tree& tree) {
  Edits edits;
  if (HasText(tree.text(), "\r")) return edits;
  for (size_t index = 0; index <= tree.tokens().size(); ++index) {
    const Span gap = tree.GapSpan(index);
    for (ByteOffset at = gap.begin; at < gap.end; ++at) {
      if (tree.text()[at] == '\n') edits.push_back({{at, at}, "\r"});
    }
  }
  return edits;
}

Edits VaryFile(const Tree& tree, Variation variation) {
  const std::string_view text = tree.text();
  if (variation == Variation::kCrlf) return CarriageReturns(tree);
  if (variation == Variation::kBom) {
    if (text.starts_with(kBom) || text.starts_with("#!")) return {};
    return {{{0, 0}, std::string(kBom)}};
  }
  const std::string_view ending = LineEnding(text);
  if (!text.ends_with(ending) || Trim(text).empty()) return {};
  return {{SpanOf(text.size() - ending.size(), text.size()), ""}};
}

}  // namespace

std::vector<int> FindMarkers(std::string_view text) {
  std::vector<int> markers;
  for (size_t at = text.find(kMarkerPrefix); at != std::string_view::npos;
       at = text.find(kMarkerPrefix, at + 1)) {
    const std::string_view digits = text.substr(at + kMarkerPrefix.size(), kMarkerDigits);
    if (digits.size() == kMarkerDigits && std::ranges::all_of(digits, IsDigit)) {
      markers.push_back(std::stoi(std::string(digits)));
    }
  }
  return markers;
}

std::string WithMarkersInOrder(std::string text) {
  int markers = 0;
  for (size_t at = text.find(kMarkerPrefix); at != std::string::npos;
       at = text.find(kMarkerPrefix, at + 1)) {
    const size_t size = kMarkerPrefix.size() + kMarkerDigits;
    if (!FindMarkers(std::string_view(text).substr(at, size)).empty())
      text.replace(at, size, NextMarker(markers));
  }
  return text;
}

std::string MarkedComment(const CommentSyntax& syntax, size_t filler) {
  if (syntax.line.empty() && syntax.block_open.empty()) return "";
  int markers = 0;
  const CommentKind kind{.form = syntax.line.empty() ? Form::kBlock : Form::kLine,
                         .filler = filler};
  return CommentText(syntax, kind, "", markers);
}

bool AddsLineBreak(const Gap& gap, const Recipe& recipe) {
  return !gap.has_newline && std::ranges::any_of(recipe.comments, [](const CommentKind& kind) {
    return kind.form != Form::kBlock || kind.place != Place::kTrailing;
  });
}

bool GoesAtGapEnd(const Gap& gap, const Recipe& recipe) {
  if (recipe.comments.empty()) return recipe.variation == Variation::kIndent;
  // The first gap may hold a #! line, which must stay first.
  return gap.around.left == kNoNode ||
         (gap.has_newline && recipe.comments.front().place != Place::kTrailing);
}

std::string NewLineIn(const Seed& seed, const Gap& gap) {
  const bool hangs = seed.language().profile().lines.hanging && !gap.has_newline &&
                     gap.around.left != kNoNode && gap.around.right != kNoNode;
  return std::string(LineEnding(seed.text()))
      .append(Indentation(seed.text(), gap.span.end))
      .append(hangs ? "    " : "");
}

Edit RenderComments(const Seed& seed, const Gap& gap, const Recipe& recipe, int& markers) {
  const std::string_view text = seed.text();
  const ByteOffset at = GoesAtGapEnd(gap, recipe) ? gap.span.end : gap.span.begin;
  const std::string new_line = NewLineIn(seed, gap);
  const size_t line_start = std::max<size_t>(LineStart(text, at), seed.tree().GapSpan(0).begin);
  bool line_is_empty = Trim(text.substr(line_start, at - line_start)).empty();
  const size_t line_end = LineEnd(text, at);
  const bool line_ends = line_end < text.size() && Trim(text.substr(at, line_end - at)).empty();

  std::string out;
  if (at == text.size() && at > gap.span.begin && !line_is_empty) {
    // The file may end in a line comment, which would swallow the new one.
    out = new_line;
    line_is_empty = true;
  }
  // People indent a comment before a closing bracket like what the brackets hold.
  const bool closes =
      gap.has_newline && gap.span.end < text.size() && HasText(")]}", text.substr(gap.span.end, 1));
  for (const CommentKind& kind : recipe.comments) {
    if (!line_is_empty) out += kind.place == Place::kTrailing ? " " : new_line;
    if (closes && EndsLine(kind) && (line_is_empty || kind.place != Place::kTrailing)) out += "  ";
    out += CommentText(seed.language().profile().comments, kind, new_line, markers);
    line_is_empty = EndsLine(kind) && !(line_ends && &kind == &recipe.comments.back());
    if (line_is_empty) out += new_line;
  }
  if (!line_is_empty && at < text.size() && !IsSpace(text[at])) out += ' ';
  return {{at, at}, out};
}

Edits RenderVariation(const Seed& seed, const Gap& gap, Variation variation) {
  if (CoversWholeFile(variation)) return VaryFile(seed.tree(), variation);
  const std::string_view blank = gap.span.In(seed.text());
  if (gap.has_comment || blank.empty() || gap.around.left == kNoNode) return {};
  const auto [begin, end] = gap.span;
  const bool inner = gap.around.right != kNoNode;
  if (!gap.has_newline) {
    if (variation == Variation::kStretch) return {{{begin, begin}, "   "}};
    if (variation == Variation::kTab && blank != "\t") return {{gap.span, "\t"}};
    return {};
  }
  const bool may_indent =
      inner && (gap.may_break || !seed.language().profile().lines.only_in_brackets);
  if (variation == Variation::kIndent && may_indent) return {{{end, end}, "   "}};
  if (variation == Variation::kTab && may_indent) return {{{end, end}, "\t"}};
  if (variation == Variation::kTrailing) return {{{begin, begin}, "  "}};
  if (variation == Variation::kJoin && inner && gap.may_break &&
      std::ranges::count(blank, '\n') == 1 && !gap.before_directive) {
    return {{gap.span, " "}};
  }
  if (variation == Variation::kBlank && std::ranges::count(blank, '\n') > 1) {
    const std::string ending(LineEnding(seed.text()));
    return {{{begin, begin}, ending + ending}};
  }
  return {};
}

}  // namespace fuzzd
