#include <algorithm>

#include "generators/mutants/mutators.h"

namespace fuzzd {
namespace {

std::string AsComment(const CommentSyntax& syntax, const std::string& text, bool as_block = false) {
  if (as_block || syntax.line.empty())
    return fmt::format("{} {} {}", syntax.block_open, text, syntax.block_close);
  return fmt::format("{} {}", syntax.line, text);
}

// Texts around "@@". Those that leave formatting switched off are apart, as they cannot be packed.
struct Placings {
  Strings closed;
  Strings open;
};

Placings PlacingsOf(const CommentSyntax& syntax, const std::vector<Directive>& directives,
                    bool is_statement) {
  Placings all;
  Strings skipped;
  for (const Directive& one : directives) {
    const std::string mark = one.is_code ? one.text : AsComment(syntax, one.text);
    if (one.switches_off) {
      all.open.insert(all.open.end(), {mark + "\n@@", "@@  " + mark + "\n"});
      continue;
    }
    skipped.push_back(mark + "\n@@");
    skipped.push_back(one.is_code ? mark + " @@" : "@@  " + mark + (is_statement ? "" : "\n"));
    if (!one.is_code && !syntax.block_open.empty())
      all.closed.push_back(AsComment(syntax, one.text, true) + " @@");
  }
  for (const std::string& text : skipped) {
    all.closed.push_back(text);
    if (is_statement)
      all.closed.insert(all.closed.end(), {text + "\n" + text, "@@\n" + text + "\n@@"});
  }
  skipped.emplace_back("@@");
  for (const Directive& one : directives) {
    if (one.on.empty()) continue;
    const std::string off = AsComment(syntax, one.text) + "\n";
    const std::string on = "\n" + AsComment(syntax, one.on) + (is_statement ? "" : "\n");
    for (const std::string& text : skipped)
      all.closed.push_back(fmt::format("{}{}{}", off, text, on));
    all.closed.insert(all.closed.end(), {"@@" + on, fmt::format("{0}{0}@@{1}", off, on)});
    if (is_statement)
      all.closed.insert(all.closed.end(), {fmt::format("{}@@\n\n\n\n@@{}\n@@", off, on),
                                           fmt::format("{0}@@{1}\n{0}@@{1}", off, on)});
  }
  return all;
}

// The node's text after each of these changes.
Strings TextsOf(const Tree& tree, NodeId id, const std::vector<Edits>& layouts) {
  const Span span = tree[id].span;
  Strings texts;
  for (const Edits& edits : layouts) {
    const std::string whole = Splice(tree.text(), edits);
    texts.push_back(whole.substr(span.begin, whole.size() + span.size() - tree.text().size()));
  }
  return texts;
}

void AddPlacings(const MutantInput& input, const Tree& tree, NodeId id, bool is_statement,
                 Mutations& out) {
  const Language& language = input.language();
  std::vector<Edits> layouts = is_statement ? OnOneLine(language, tree, id) : std::vector<Edits>();
  layouts.push_back(Loosen(language, tree, tree[id].span));
  const Strings bodies = TextsOf(tree, id, layouts);
  const Placings placings =
      PlacingsOf(language.profile().comments, input.options.directives, is_statement);
  const std::string_view indent = Indentation(tree.text(), tree[id].span.begin);
  const bool starts_line =
      LineStart(tree.text(), tree[id].span.begin) + indent.size() == tree[id].span.begin;
  for (const Strings* texts : {&placings.closed, &placings.open}) {
    std::vector<Edits> all;
    for (const std::string& text : *texts) {
      for (const std::string& body : bodies)
        all.push_back(
            {{tree[id].span,
              ReplaceAll(Indented((starts_line ? "" : "\n") + text, indent), kHole, body)}});
    }
    const bool is_open = texts == &placings.open;
    Mutation mutation =
        Mutation::Of(std::string(is_open ? "open-" : "") + (is_statement ? "statement" : "item"),
                     id, std::move(all));
    mutation.may_baffle_grammar = false;
    mutation.is_alone = is_open;
    out.Add(std::move(mutation));
  }
}

}  // namespace

void ListDirectives(const MutantInput& input, const Excerpt& excerpt, Mutations& out) {
  const Tree& tree = excerpt.tree;
  for (const NodeId id : excerpt.nodes) {
    const bool is_statement = id == excerpt.statement;
    const NodeId list = tree[id].parent;
    const bool is_item =
        tree[id].named && IsBracketed(tree, list) && NamedChildren(tree, list).size() > 1;
    if ((is_statement || is_item) && out.Wants("directive", id, !is_statement))
      AddPlacings(input, tree, id, is_statement, out);
  }
}

}  // namespace fuzzd
