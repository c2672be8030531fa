#include "service/learn/draft.h"

#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr size_t kWidth = 100;

// Nothing, for an empty list.
std::string ListKey(std::string_view key, const Strings& items, std::string_view comment) {
  if (items.empty()) return "";
  std::string list = ToTomlList(items);
  if (list.size() > kWidth) {
    Strings rows = {" "};
    for (const std::string& item : items) {
      if (rows.back().size() > 1 && rows.back().size() + item.size() > kWidth)
        rows.emplace_back(" ");
      rows.back() += fmt::format(" {},", ToTomlString(item));
    }
    list = fmt::format("[\n{}\n]", Join(rows, "\n"));
  }
  return fmt::format("# {}\n{} = {}\n", comment, key, list);
}

std::string TextKey(std::string_view key, std::string_view text, std::string_view comment) {
  return text.empty() ? "" : fmt::format("# {}\n{} = {}\n", comment, key, ToTomlString(text));
}

std::string SwitchKey(std::string_view key, bool is_on, std::string_view comment) {
  return is_on ? fmt::format("# {}\n{} = true\n", comment, key) : "";
}

std::string Section(std::string_view name, const std::string& keys) {
  return keys.empty() ? "" : fmt::format("\n[{}]\n{}", name, keys);
}

std::string CommentKeys(const Draft& draft) {
  const CommentSyntax& comments = draft.comments;
  return TextKey("line", comments.line, "What opens a comment that ends with its line.") +
         ListKey("other_lines", comments.other_lines, "These do too, but probes do not use them.") +
         ListKey("block",
                 comments.block_open.empty() ? Strings()
                                             : Strings{comments.block_open, comments.block_close},
                 "What opens and closes a block comment.") +
         SwitchKey("nested", comments.nested, "One may hold another.") +
         ListKey("kinds", draft.comment_kinds, "The grammar's nodes for comments.");
}

std::string LexerKeys(const LexerRules& lexer) {
  std::string keys = "# Of the forms that fit, the first is used.\nstrings = [\n";
  for (const StringSyntax& form : lexer.strings) {
    keys +=
        fmt::format("  {{ open = {}, close = {}, escape = {}, multiline = {}, single = {} }},\n",
                    ToTomlString(form.open), ToTomlString(form.close), ToTomlString(form.escape),
                    form.multiline, form.single);
  }
  Strings pairs;
  for (const auto& [open, close] : lexer.brackets) pairs.push_back(ToTomlList({open, close}));
  return fmt::format("{}]\nbrackets = [{}]\n", keys, Join(pairs, ", ")) +
         ListKey("operators", lexer.operators, "Signs that are one token.") +
         TextKey("word_signs", lexer.word_signs, "Signs that go on with a word.") +
         ListKey("keywords", lexer.keywords, "Words that no name can stand for.");
}

std::string RewriteKeys(const std::vector<LearnedRewrite>& rewrites) {
  if (rewrites.empty()) return "";
  std::string keys =
      "# What the formatter does in many places. Take out what it should not do.\nallow = [\n";
  for (const LearnedRewrite& one : rewrites) {
    keys += fmt::format("  # {}{}: {}\n  {}{},\n", one.is_on ? "" : "Off, as it may lose code. ",
                        Count(static_cast<int64_t>(one.places), "place"), one.example,
                        one.is_on ? "" : "# ", ToTomlString(one.rule));
  }
  return keys + "]\n";
}

}  // namespace

std::string Draft::TargetKeys() const {
  return ListKey("reads", reads, "Whitespace that it reads on purpose.") +
         ListKey("verbatim_marks", verbatim_marks,
                 "Comments that make it leave code as it is written.") +
         TextKey("own_comments", own_comments,
                 "Comments that are syntax, and that it may rewrite.") +
         TextKey("doc_comments", doc_comments,
                 "It moves these past other comments, to what they describe.");
}

const Language& Draft::Save() const {
  std::string toml = fmt::format(
      "# Learned by fuzzd from files and their formatter, and yours to edit. fuzzd's page on\n# "
      "languages explains each key.\n"
      "name = {}\nextensions = {}\n",
      ToTomlString(name), ToTomlList({extension}));
  toml += SwitchKey("learned", true, "Nothing here proves that a program is valid.");
  if (has_grammar())
    toml += fmt::format("grammar = {}\ngrammar_symbol = {}\n", ToTomlString(name + ".so"),
                        ToTomlString(grammar_symbol));
  toml += Section("comments", CommentKeys(*this));
  if (!has_grammar()) toml += Section("lexer", LexerKeys(lexer));
  toml += Section("nodes",
                  ListKey("atomic", atomic, "These count as one token.") +
                      ListKey("no_gaps", no_gaps, "Nothing may be put between their children.") +
                      ListKey("statements", statements, "These stand on lines of their own.") +
                      ListKey("containers", containers, "Their children are declarations.") +
                      ListKey("preamble", preamble, "What a file starts with."));
  toml += Section(
      "lines", SwitchKey("hanging", lines.hanging, "What is cut from a line must be indented.") +
                   ListKey("never_after", lines.never_after, "No line is broken after these,") +
                   ListKey("except_after", lines.except_after, "but for these.") +
                   ListKey("never_before", lines.never_before, "No line is broken before these."));
  toml += Section("rewrites.learned", RewriteKeys(rewrites));
  toml += Section("shrink", ListKey("samples", samples, "Tiny valid programs."));
  ReplaceFile(ProfilePath(), toml);
  return LoadLanguage(ProfilePath());
}

}  // namespace fuzzd
