// The block structure of a Markdown page, as cmark-gfm sees it. Lines count from 1.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "service/conformance/fixture.h"

namespace fuzzd {

struct CodeBlock {
  int first = 0;
  int last = 0;
  std::string marker;  // Such as "```"; empty for an indented block.
  bool is_closed = false;
  std::string info;
  std::string text;
};

struct Heading {
  int line = 0;
  std::string text;
  std::string anchor;  // Its {#anchor}, or else its slug.
};

struct TableRow {
  int line = 0;
  Strings cells;
};

struct Markdown {
  Strings lines;
  std::vector<CodeBlock> blocks;
  std::vector<Heading> headings;
  std::vector<std::vector<TableRow>> tables;  // Each with its header first.
  std::vector<std::pair<int, int>> numbered;  // The line and number of each outermost list item.

  // `file` is for messages.
  static Markdown Parse(std::string_view text, const Path& file);
};

// A line without the blanks and quote marks that put it into a list or a block quote.
std::string_view WithoutMargin(std::string_view line);

}  // namespace fuzzd
