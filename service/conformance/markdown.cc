#include "service/conformance/markdown.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <charconv>
#include <map>
#include <memory>

namespace fuzzd {
namespace {

using Document = std::unique_ptr<cmark_node, decltype(&cmark_node_free)>;

Document ParseBlocks(const std::string& text) {
  static cmark_syntax_extension* const kTables = [] {
    cmark_gfm_core_extensions_ensure_registered();
    return cmark_find_syntax_extension("table");
  }();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(
      cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), kTables);
  cmark_parser_feed(parser.get(), text.data(), text.size());
  return {cmark_parser_finish(parser.get()), cmark_node_free};
}

void ForEachNode(cmark_node* root, const std::function<void(cmark_node*)>& visit) {
  const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(root),
                                                                     cmark_iter_free);
  for (auto event = cmark_iter_next(walk.get()); event != CMARK_EVENT_DONE;
       event = cmark_iter_next(walk.get())) {
    if (event == CMARK_EVENT_ENTER) visit(cmark_iter_get_node(walk.get()));
  }
}

std::string TextOf(cmark_node* root) {
  std::string text;
  ForEachNode(root, [&](cmark_node* node) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE) text += cmark_node_get_literal(node);
    if (type == CMARK_NODE_SOFTBREAK) text += ' ';
  });
  return std::string(Trim(text));
}

Heading HeadingOf(cmark_node* node, std::map<std::string, int>& slugs) {
  static const Regex kAnchor(R"(\s*\{#([^\s}]+)\}$)");
  static const Regex kPunctuation(R"([^\pL\pN _-])");
  const std::string text = TextOf(node);
  Heading heading{cmark_node_get_start_line(node), kAnchor.Replace(text, "")};
  if (const Strings given = kAnchor.Captures(text); !given.empty()) {
    heading.anchor = given[0];
    return heading;
  }
  heading.anchor = ReplaceAll(kPunctuation.Replace(Lower(text), ""), " ", "-");
  if (const int earlier = slugs[heading.anchor]++; earlier > 0)
    heading.anchor += fmt::format("-{}", earlier);
  return heading;
}

// The library's end line is that of the container, for a fence that the container closes.
CodeBlock BlockOf(cmark_node* node, const Strings& lines) {
  CodeBlock block{.first = cmark_node_get_start_line(node),
                  .info = cmark_node_get_fence_info(node),
                  .text = cmark_node_get_literal(node)};
  block.last = block.first + LineNumber(block.text, block.text.size()) - 2;
  int length = 0;
  int offset = 0;
  char character = 0;
  if (cmark_node_get_fenced(node, &length, &offset, &character) == 0) return block;
  const std::string& opening = lines[block.first - 1];
  const size_t begin = opening.find(character);
  block.marker = opening.substr(begin, opening.find_first_not_of(character, begin) - begin);
  ++block.last;
  if (block.last < std::ssize(lines)) {
    const std::string_view next = Trim(WithoutMargin(lines[block.last]));
    block.is_closed =
        next.starts_with(block.marker) && next.find_first_not_of(character) == std::string::npos;
  }
  if (block.is_closed) ++block.last;
  return block;
}

std::vector<TableRow> RowsOf(cmark_node* table) {
  std::vector<TableRow> rows;
  for (cmark_node* row = cmark_node_first_child(table); row != nullptr;
       row = cmark_node_next(row)) {
    rows.push_back({cmark_node_get_start_line(row)});
    for (cmark_node* cell = cmark_node_first_child(row); cell != nullptr;
         cell = cmark_node_next(cell))
      rows.back().cells.push_back(TextOf(cell));
  }
  return rows;
}

// As they are written: an entry that was removed leaves a gap, which a renderer would close.
void AddNumbers(cmark_node* list, Markdown& page) {
  for (cmark_node* item = cmark_node_first_child(list); item != nullptr;
       item = cmark_node_next(item)) {
    const int line = cmark_node_get_start_line(item);
    const std::string_view text = WithoutMargin(page.lines[line - 1]);
    int number = 0;
    std::from_chars(text.begin(), text.end(), number);
    const bool counts_on =
        item != cmark_node_first_child(list) && number == cmark_node_get_list_start(list);
    page.numbered.emplace_back(line, counts_on ? page.numbered.back().second + 1 : number);
  }
}

}  // namespace

std::string_view WithoutMargin(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(" \t>"), line.size()));
}

Markdown Markdown::Parse(std::string_view text, const Path& file) {
  const std::string plain = WithPlainEncoding(text);
  if (const size_t at = plain.find('\r'); at != std::string::npos)
    FailAt({file, LineNumber(plain, at)}, "a line ends in CR alone; save it with LF or CRLF");
  Markdown page{Split(plain, '\n')};
  std::map<std::string, int> slugs;
  const Document document = ParseBlocks(plain);
  ForEachNode(document.get(), [&](cmark_node* node) {
    const std::string_view type = cmark_node_get_type_string(node);
    if (type == "code_block") page.blocks.push_back(BlockOf(node, page.lines));
    if (type == "heading") page.headings.push_back(HeadingOf(node, slugs));
    if (type == "table") page.tables.push_back(RowsOf(node));
    if (cmark_node_get_list_type(node) == CMARK_ORDERED_LIST &&
        cmark_node_parent(node) == document.get())
      AddNumbers(node, page);
  });
  return page;
}

}  // namespace fuzzd
