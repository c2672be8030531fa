#include <algorithm>

#include "generators/mutants/mutators.h"
#include "generators/probe/render.h"

namespace fuzzd {
namespace {

constexpr int kMostLevelsAbove = 5;
constexpr std::array kIndentSteps = {2, 4};

// As if it were on one line.
int FlatWidth(std::string_view text) {
  static const Regex kAtBracket(R"(([(\[])\n\s*|,?\n\s*([)\].]))");
  static const Regex kBreak(R"(\n\s*)");
  return static_cast<int>(
      kBreak.Replace(kAtBracket.Replace(std::string(text), R"(\1\2)"), " ").size());
}

// The columns at which something that holds the token ends, in the layouts that are likely.
std::set<int> EndsAround(const Excerpt& excerpt, NodeId token) {
  const Tree& tree = excerpt.tree;
  const std::string_view text = tree.text();
  const std::string_view indent = Indentation(text, tree[token].span.begin);
  const size_t line = LineStart(text, tree[token].span.begin) + indent.size();
  std::set<int> ends;
  for (const int step : kIndentSteps) {
    const auto margin =
        static_cast<int>(indent.size() + std::ranges::count(indent, '\t') * (step - 1));
    ends.insert(margin + static_cast<int>(LineEnd(text, line) - line));
    NodeId id = token;
    for (int level = 0; level <= kMostLevelsAbove && id >= excerpt.statement;
         ++level, id = tree[id].parent) {
      const Span span = tree[id].span;
      ends.insert(margin +
                  FlatWidth(SpanOf(std::min<size_t>(line, span.begin), span.end).In(text)));
      // On a line of its own, with a separator after it.
      if (span.begin > line && level < 2) ends.insert(margin + step + FlatWidth(span.In(text)) + 1);
    }
  }
  return ends;
}

std::string Padding(size_t size, bool has_words) {
  constexpr std::string_view kWords = "long text ";
  std::string text(size, 'x');
  for (size_t i = 0; has_words && i + 1 < size; ++i) text[i] = kWords[i % kWords.size()];
  return text;
}

std::vector<Edits> Stretched(ByteOffset at, const std::set<int>& ends, int margin, bool has_words) {
  std::set<int> sizes;
  for (const int end : ends) sizes.insert({margin - end - 1, margin - end, margin - end + 1});
  std::vector<Edits> all;
  for (const int size : sizes) {
    if (size > 0) all.push_back({{{at, at}, Padding(size, has_words)}});
  }
  return all;
}

void AddRemarks(const MutantInput& input, const Excerpt& excerpt, NodeId token, Mutations& out) {
  const Tree& tree = excerpt.tree;
  const CommentSyntax& syntax = input.language().profile().comments;
  const ByteOffset end = tree[token].span.end;
  if (syntax.line.empty() || tree.text()[end] != '\n' || !out.Wants("comment", token)) return;
  const std::string comment = " " + MarkedComment(syntax) + " ";
  const auto column = static_cast<int>(end - LineStart(tree.text(), end) + comment.size());
  std::vector<Edits> all = Stretched(end, {column, column + 1}, input.options.margin, true);
  for (Edits& edits : all) edits[0].text.insert(0, comment);
  out.Add(Mutation::Of("comment", token, std::move(all)));
}

}  // namespace

void ListStretchings(const MutantInput& input, const Excerpt& excerpt, Mutations& out) {
  static const Regex kName(R"(^[A-Za-z_]\w*$)");
  static const Regex kString(R"(^\w*["'].{2,}["']$)");
  const Tree& tree = excerpt.tree;
  for (const NodeId id : excerpt.nodes) {
    if (!tree[id].token) continue;
    AddRemarks(input, excerpt, id, out);
    const bool is_string = kString.Finds(tree.Text(id));
    const std::string kind = is_string ? "string" : "name";
    if (!tree[id].named || !(is_string || kName.Finds(tree.Text(id)))) continue;
    // How a line is broken depends on all of the statement.
    if (!out.Wants(kind + std::string(tree[excerpt.statement].kind), id)) continue;
    const ByteOffset at = tree[id].span.end - (is_string ? 1 : 0);
    Mutation mutation = Mutation::Of(
        kind, id, Stretched(at, EndsAround(excerpt, id), input.options.margin, is_string));
    mutation.by_text = true;
    out.Add(std::move(mutation));
  }
}

}  // namespace fuzzd
