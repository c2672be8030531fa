#include "service/report/boxes.h"

#include <utf8proc.h>

#include <array>
#include <span>

#include "service/report/text.h"
#include "service/system/git.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr size_t kMostRows = 30;
constexpr size_t kContext = 3;
constexpr size_t kMostWraps = 6;
constexpr size_t kMostHighlighted = 256 << 10;
constexpr int kTabStop = 4;
constexpr int kFrame = 5;  // The two sides, the mark and two blanks.
constexpr int kNarrowest = 12;
constexpr int kNarrowestBeside = 34;  // Lines that wrap sooner are better stacked.

struct Glyph {
  std::string text;
  int width = 1;
  std::string_view code;
};
using Glyphs = std::vector<Glyph>;

// A line of each text. One is missing where the other has more lines; both, where some are left
// out.
struct Level {
  std::array<std::optional<Span>, 2> lines;
  bool differs = false;
  std::array<Glyphs, 2> glyphs;
};

struct Side {
  std::string_view title;
  std::string_view text;
  char mark;
  std::string_view mark_code;
  std::string_view change_code;
  std::vector<std::string_view> codes;  // For each byte.
};

void Paint(Side& side, Span span, std::string_view code) {
  std::fill(side.codes.begin() + span.begin, side.codes.begin() + span.end, code);
}

void PaintSyntax(Side& side, const std::string& language) {
  if (language.empty() || side.text.size() > kMostHighlighted) return;
  const Tree tree = LoadLanguage(language).Scan(side.text);
  for (const NodeId id : tree.tokens()) {
    const std::string_view text = tree.Text(id);
    if (text.empty()) continue;
    if (IsDigit(text[0]) || HasText("\"'`", text.substr(0, 1))) {
      Paint(side, tree[id].span, "36");
    } else if (!tree[id].named && IsLetter(text[0])) {
      Paint(side, tree[id].span, "35");
    }
  }
  for (const Span comment : tree.comments()) Paint(side, comment, "2");
}

// All of a hunk but what its two sides start and end with alike.
void PaintChange(std::array<Side, 2>& sides, Hunk hunk) {
  Span& a = hunk.before;
  Span& b = hunk.after;
  const auto alike = [&](ByteOffset i, ByteOffset j) {
    return a.size() > 0 && b.size() > 0 && sides[0].text[i] == sides[1].text[j];
  };
  for (; alike(a.begin, b.begin); ++a.begin) ++b.begin;
  for (; alike(a.end - 1, b.end - 1); --a.end) --b.end;
  Paint(sides[0], a, sides[0].change_code);
  Paint(sides[1], b, sides[1].change_code);
}

std::vector<Level> Align(const std::array<Side, 2>& sides, const std::vector<Hunk>& hunks) {
  std::vector<Level> levels;
  std::array<size_t, 2> at = {0, 0};
  const auto advance = [&](std::array<size_t, 2> ends, bool differs) {
    while (at[0] < ends[0] || at[1] < ends[1]) {
      Level& level = levels.emplace_back(Level{.differs = differs});
      for (const size_t i : {0, 1}) {
        if (at[i] >= ends[i]) continue;
        const size_t end = LineEnd(sides[i].text, at[i]);
        level.lines[i] = SpanOf(at[i], end);
        at[i] = end + 1;
      }
    }
  };
  for (const Hunk& hunk : hunks) {
    advance({hunk.before.begin, hunk.after.begin}, false);
    advance({hunk.before.end, hunk.after.end}, true);
  }
  advance({sides[0].text.size(), sides[1].text.size()}, false);
  return levels;
}

std::vector<Level> Abridge(const std::vector<Level>& levels) {
  if (levels.size() <= kMostRows) return levels;
  std::vector<Level> kept;
  for (size_t i = 0; i < levels.size(); ++i) {
    const size_t first = i - std::min(i, kContext);
    const auto near =
        std::span(levels).subspan(first, std::min(i + kContext + 1, levels.size()) - first);
    if (kept.size() < kMostRows && std::ranges::any_of(near, &Level::differs)) {
      kept.push_back(levels[i]);
    } else if (kept.empty() || kept.back().lines[0] || kept.back().lines[1]) {
      kept.emplace_back();
    }
  }
  return kept;
}

// In a line that differs, tabs and trailing blanks are drawn.
Glyphs GlyphsOf(const Side& side, Span line, bool differs) {
  Glyphs glyphs;
  const size_t blanks = line.begin + line.In(side.text).find_last_not_of(" \t\r") + 1;
  int column = 0;
  for (size_t at = line.begin; at < line.end;) {
    utf8proc_int32_t scalar = 0;
    const auto size = std::max<utf8proc_ssize_t>(
        1, utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(side.text.data() + at),
                            static_cast<utf8proc_ssize_t>(line.end - at), &scalar));
    Glyph glyph{std::string(side.text.substr(at, size)), 1, side.codes[at]};
    const utf8proc_category_t category = utf8proc_category(scalar);
    if (scalar == '\t') {
      glyph.width = kTabStop - column % kTabStop;
      glyph.text = (differs ? "→" : " ") + std::string(glyph.width - 1, ' ');
    } else if (scalar == ' ' && differs && at >= blanks) {
      glyph.text = "·";
    } else if (scalar == '\r') {
      glyph.text = "␍";
    } else if (scalar < 0 || category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF) {
      glyph.text = "�";
    } else {
      glyph.width = utf8proc_charwidth(scalar);
    }
    column += glyph.width;
    glyphs.push_back(std::move(glyph));
    at += size;
  }
  return glyphs;
}

int WidthOf(std::span<const Glyph> glyphs) {
  int width = 0;
  for (const Glyph& glyph : glyphs) width += glyph.width;
  return width;
}

// Rows of exactly this width.
Strings Wrap(std::span<const Glyph> glyphs, int width, bool colour) {
  Strings rows;
  while (!glyphs.empty() && rows.size() < kMostWraps) {
    std::string& row = rows.emplace_back();
    int left = width;
    while (!glyphs.empty() && glyphs[0].width <= left) {
      std::string run;
      const std::string_view code = glyphs[0].code;
      for (; !glyphs.empty() && glyphs[0].code == code && glyphs[0].width <= left;
           glyphs = glyphs.subspan(1)) {
        run += glyphs[0].text;
        left -= glyphs[0].width;
      }
      row += Painted(run, code, colour);
    }
    row.append(left, ' ');
  }
  if (!glyphs.empty()) rows.push_back("…" + std::string(width - 1, ' '));
  return rows;
}

std::string BoxEdge(size_t width) { return ReplaceAll(std::string(width, '-'), "-", "─"); }

std::array<Strings, 2> Draw(const std::array<Side, 2>& sides, const std::vector<Level>& levels,
                            int width, bool colour) {
  std::array<Strings, 2> boxes;
  for (const size_t i : {0, 1}) {
    boxes[i].push_back(fmt::format("┌─ {} {}┐", Painted(sides[i].title, sides[i].mark_code, colour),
                                   BoxEdge(width - sides[i].title.size())));
  }
  for (const Level& level : levels) {
    std::array<Strings, 2> wrapped = {Wrap(level.glyphs[0], width, colour),
                                      Wrap(level.glyphs[1], width, colour)};
    const size_t height = std::max({size_t{1}, wrapped[0].size(), wrapped[1].size()});
    for (const size_t i : {0, 1}) {
      wrapped[i].resize(height, std::string(width, ' '));
      std::string mark = level.differs && level.lines[i]
                             ? Painted({&sides[i].mark, 1}, sides[i].mark_code, colour)
                             : " ";
      for (const std::string& text : wrapped[i])
        boxes[i].push_back(fmt::format("│{} {} │", std::exchange(mark, " "), text));
    }
  }
  for (Strings& box : boxes) box.push_back(fmt::format("└{}┘", BoxEdge(width + kFrame - 2)));
  return boxes;
}

}  // namespace

std::string Boxes(const Mismatch& mismatch, Terminal terminal) {
  std::array<Side, 2> sides = {Side{"expected", mismatch.expected, '-', "31", "97;41"},
                               Side{"actual", mismatch.actual, '+', "32", "30;42"}};
  for (Side& side : sides) {
    side.codes.resize(side.text.size());
    if (terminal.colour) PaintSyntax(side, mismatch.language);
  }
  const std::vector<Hunk> hunks = DiffLines(mismatch.expected, mismatch.actual);
  for (const Hunk& hunk : hunks) PaintChange(sides, hunk);

  std::vector<Level> levels = Abridge(Align(sides, hunks));
  int widest = kNarrowest;
  for (Level& level : levels) {
    for (const size_t i : {0, 1}) {
      if (const std::optional<Span> line = level.lines[i]) {
        level.glyphs[i] = GlyphsOf(sides[i], *line, level.differs);
      } else if (!level.differs) {
        level.glyphs[i] = {{"⋮"}};
      }
      widest = std::max(widest, WidthOf(level.glyphs[i]));
    }
  }

  const int half = (terminal.columns - 1) / 2 - kFrame;
  const bool beside = half >= std::min(widest, kNarrowestBeside);
  const int room = beside ? half : std::max(terminal.columns - kFrame, kNarrowest);
  const auto [left, right] = Draw(sides, levels, std::min(widest, room), terminal.colour);
  if (!beside) return Join(left, "\n") + "\n" + Join(right, "\n") + "\n";
  std::string text;
  for (size_t row = 0; row < left.size(); ++row) text += left[row] + " " + right[row] + "\n";
  return text;
}

}  // namespace fuzzd
