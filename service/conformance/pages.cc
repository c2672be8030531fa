#include "service/conformance/pages.h"

#include <algorithm>

#include "generators/base/edit.h"

namespace fuzzd {
namespace {

// It is surely meant as a directive, and is not another tool's `fmt: off`.
bool IsNearMiss(std::string_view line) {
  static const Regex kCodeSpan("`+[^`]*`+");
  static const Regex kNear(R"((?i)<!--+\s*fmt([\s:][^>]*(=|fixedpoint)|[\s:]*-+>))");
  return kNear.Finds(kCodeSpan.Replace(std::string(line), ""));
}

// Follows a page line by line, from a directive to its group's end.
class GroupFinder {
 public:
  void OnHeading(const Heading& heading) {
    Abandon(state_ == State::kInGroup ? "its code group is not closed with ::: before the heading"
                                      : "a heading comes before its ::: code-group");
    heading_ = heading;
  }

  void OnBlock(const CodeBlock& block) {
    if (state_ != State::kInGroup || block.marker.empty()) return;
    groups_.back().fences.push_back(block);
    if (!block.is_closed) Abandon(fmt::format("the fence on line {} is not closed", block.first));
  }

  void OnText(int line, std::string_view text) {
    static const Regex kStart(R"((?i)^<!--\s*fmt(\s|-->|$))");
    static const Regex kWhole(R"((?i)^<!--\s*fmt(.*?)-->$)");
    static const Regex kOpening(R"(^:{3,}\s*code-group$)");
    static const Regex kClosing(R"(^:{3,}$)");
    const bool is_split =
        std::exchange(opened_comment_, text == "<!--") && kStart.Finds(fmt::format("<!--{}", text));
    if (kStart.Finds(text) || IsNearMiss(text) || is_split) {
      Abandon(state_ == State::kInGroup ? "its code group is not closed with :::"
                                        : "another directive comes before its ::: code-group");
      const Strings words = kStart.Finds(text) ? kWhole.Captures(text) : Strings();
      groups_.push_back({line, words.empty() ? "" : words[0], heading_});
      state_ = State::kWaiting;
      if (words.empty())
        Abandon("a directive is one whole line, of the form <!-- fmt KEY=VALUE -->");
    } else if (kOpening.Finds(text)) {
      if (state_ == State::kInGroup) Abandon("its code group is not closed with :::");
      if (state_ == State::kWaiting) state_ = State::kInGroup;
    } else if (state_ == State::kInGroup && kClosing.Finds(text)) {
      state_ = State::kOutside;
    }
  }

  std::vector<CodeGroup> Finish() {
    Abandon(state_ == State::kInGroup ? "its code group is not closed with :::"
                                      : "no ::: code-group follows it");
    return std::move(groups_);
  }

 private:
  enum class State : uint8_t { kOutside, kWaiting, kInGroup };

  void Abandon(std::string fault) {
    if (std::exchange(state_, State::kOutside) != State::kOutside)
      groups_.back().fault = std::move(fault);
  }

  State state_ = State::kOutside;
  bool opened_comment_ = false;  // The line before holds only the start of one.
  Heading heading_;
  std::vector<CodeGroup> groups_;
};

std::vector<size_t> LineStarts(std::string_view page) {
  std::vector<size_t> starts = {0, page.starts_with(kBom) ? kBom.size() : 0};
  for (size_t end = LineEnd(page, 0); end < page.size(); end = LineEnd(page, end + 1))
    starts.push_back(end + 1);
  starts.push_back(page.size());
  return starts;
}

void AddEdits(std::string_view page, const std::vector<size_t>& starts, const CodeBlock& block,
              std::string_view text, Edits& edits) {
  const auto line = [&](int number) { return SpanOf(starts[number], starts[number + 1]).In(page); };
  const char mark = block.marker[0];
  const std::string_view opening = line(block.first);
  std::string margin(opening.substr(0, opening.find(mark)));
  std::ranges::replace_if(margin, [](char c) { return c != '>' && c != '\t'; }, ' ');
  if (margin.ends_with('>')) margin += ' ';  // A quote takes one blank after its mark.

  std::string body;
  size_t length = block.marker.size();
  for (const std::string& one : Split(text.substr(0, text.size() - 1), '\n')) {
    if (text.empty()) break;
    body += one.empty() ? margin.substr(0, margin.find_last_of('>') + 1) : margin + one;
    body += opening.ends_with("\r\n") ? "\r\n" : "\n";
    if (Trim(one).find_first_not_of(mark) == std::string::npos)
      length = std::max(length, Trim(one).size() + 1);
  }
  const auto lengthen = [&](int number) {
    const size_t at = starts[number] + line(number).find(mark);
    const size_t has = std::min(page.find_first_not_of(mark, at), page.size()) - at;
    if (has < length) edits.push_back({SpanOf(at, at), std::string(length - has, mark)});
  };
  lengthen(block.first);
  edits.push_back({SpanOf(starts[block.first + 1], starts[block.last]), body});
  lengthen(block.last);
}

}  // namespace

bool MayHoldDirectives(std::string_view bytes) {
  static const Regex kDirective(
      R"((?i)<\x00*!\x00*-\x00*-[-\s\x00]*f\x00*m\x00*t\x00*(\s|:|-\x00*-))");
  return kDirective.Finds(bytes);
}

std::vector<CodeGroup> FindCodeGroups(const Markdown& page) {
  GroupFinder finder;
  auto block = page.blocks.begin();
  auto heading = page.headings.begin();
  for (int line = 1; line <= std::ssize(page.lines); ++line) {
    if (block != page.blocks.end() && block->first <= line) {
      finder.OnBlock(*block);
      line = std::max(line, block++->last);
      continue;
    }
    // First, as a line of dashes makes a heading of the ::: above it.
    finder.OnText(line, Trim(WithoutMargin(page.lines[line - 1])));
    if (heading != page.headings.end() && heading->line <= line) {
      if (!heading->text.starts_with(":::")) finder.OnHeading(*heading);
      ++heading;
    }
  }
  return finder.Finish();
}

std::string_view ObjectionToFence(std::string_view text) {
  if (!text.empty() && !text.ends_with('\n'))
    return "a fence cannot hold text with no final newline";
  if (HasText(text, "\r")) return "a fence cannot hold a carriage return";
  if (!IsUtf8(text) || text.find('\0') != std::string::npos) return "a fence holds only UTF-8 text";
  return "";
}

std::string RewriteFences(std::string_view page, const Path& file,
                          const std::map<int, std::string>& texts) {
  std::vector<CodeBlock> blocks = Markdown::Parse(page, file).blocks;
  const std::vector<size_t> starts = LineStarts(page);
  Edits edits;
  size_t found = 0;
  for (CodeBlock& block : blocks) {
    if (!block.is_closed || !texts.contains(block.first)) continue;
    ++found;
    block.text = texts.at(block.first);
    AddEdits(page, starts, block, block.text, edits);
  }
  std::string rewritten = Splice(page, edits);
  if (found != texts.size() || !std::ranges::equal(blocks, Markdown::Parse(rewritten, file).blocks,
                                                   {}, &CodeBlock::text, &CodeBlock::text))
    FailAt({file}, "its fences would not read back as they were written");
  return rewritten;
}

}  // namespace fuzzd
