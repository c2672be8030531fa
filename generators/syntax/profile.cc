#include "generators/syntax/profile.h"

#include "generators/base/hash.h"

namespace fuzzd {
namespace {

std::vector<std::pair<std::string, std::string>> ReadPairs(const Table& table,
                                                           std::string_view key) {
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const Strings& pair : table.Lists(key)) {
    if (pair.size() != 2 || pair[0].empty()) table.Reject(key, "expected pairs of strings");
    pairs.emplace_back(pair[0], pair[1]);
  }
  return pairs;
}

Selector ReadSelector(const Table& table, std::string_view key) {
  const Strings entries = table.List(key);
  return table.Within(key, [&] { return Selector(entries); });
}

CommentSyntax ReadComments(const Table& table) {
  table.AllowOnly({"line", "other_lines", "block", "nested", "kinds", "meaningful"});
  CommentSyntax comments{
      .line = table.String("line"),
      .other_lines = table.List("other_lines"),
      .nested = table.Bool("nested"),
      .kinds = table.Has("kinds") ? ReadSelector(table, "kinds") : Selector({"*comment"}),
      .meaningful = table.ReadRegex("meaningful")};
  if (const Strings block = table.List("block"); table.Has("block")) {
    if (block.size() != 2 || Contains(block, "")) {
      table.Reject("block", R"(expected an opener and a closer, like ["/*", "*/"])");
    }
    comments.block_open = block[0];
    comments.block_close = block[1];
  }
  return comments;
}

LexerRules ReadLexer(const Table& table) {
  table.AllowOnly({"strings", "operators", "brackets", "macro_directive", "header_directives",
                   "literal_suffix", "angle_brackets", "optional_before_close", "decides_meaning",
                   "keywords", "word_signs"});
  LexerRules rules{.operators = table.List("operators"),
                   .brackets = ReadPairs(table, "brackets"),
                   .macro_directive = table.String("macro_directive"),
                   .header_directives = table.List("header_directives"),
                   .literal_suffix = table.String("literal_suffix"),
                   .angle_brackets = table.Bool("angle_brackets"),
                   .optional_before_close = table.List("optional_before_close"),
                   .decides_meaning = table.Bool("decides_meaning"),
                   .keywords = table.List("keywords"),
                   .word_signs = table.String("word_signs")};
  if (Contains(rules.operators, "")) table.Reject("operators", "an operator cannot be empty");
  if (!table.Has("brackets")) rules.brackets = {{"(", ")"}, {"[", "]"}, {"{", "}"}};
  for (const Table& entry : table.Children("strings")) {
    entry.AllowOnly({"open", "close", "escape", "multiline", "tag_end", "single"});
    const std::string open = entry.RequiredString("open");
    rules.strings.push_back({open, entry.Has("close") ? entry.RequiredString("close") : open,
                             entry.String("escape"), entry.Bool("multiline"),
                             entry.String("tag_end"), entry.Bool("single")});
  }
  return rules;
}

LineRules ReadLines(const Table& table) {
  table.AllowOnly({"directive", "continuation", "only_in_brackets", "end_statements", "free_form",
                   "never_after", "except_after", "never_before", "hanging"});
  return {.directive = table.String("directive"),
          .continuation = table.String("continuation"),
          .only_in_brackets = table.Bool("only_in_brackets"),
          .end_statements = table.Bool("end_statements"),
          .free_form = table.Bool("free_form"),
          .never_after = table.List("never_after"),
          .except_after = table.List("except_after"),
          .never_before = table.List("never_before"),
          .hanging = table.Bool("hanging")};
}

Respelling ReadRespelling(const Table& table) {
  table.AllowOnly({"nodes", "lowercase", "join", "replace"});
  Respelling rule{ReadSelector(table, "nodes"), table.Bool("lowercase"), table.Bool("join")};
  for (const auto& pair : ReadPairs(table, "replace")) {
    const Regex regex = table.Within("replace", [&] { return Regex(pair.first); });
    rule.replacements.emplace_back(regex, pair.second);
  }
  return rule;
}

Rewrites ReadRewrites(const Table& table) {
  table.AllowOnly(
      {"drop", "unwrap", "flatten", "unordered", "attached", "same", "respell", "allow"});
  Rewrites rewrites{ReadSelector(table, "drop"),     ReadSelector(table, "unwrap"),
                    ReadSelector(table, "flatten"),  ReadSelector(table, "unordered"),
                    ReadSelector(table, "attached"), table.Lists("same")};
  for (const Table& entry : table.Children("respell")) {
    rewrites.respell.push_back(ReadRespelling(entry));
  }
  rewrites.allow = table.List("allow");
  return rewrites;
}

ShrinkRules ReadShrink(const Table& table) {
  table.AllowOnly({"samples", "wrappers", "atoms", "alike", "endings"});
  ShrinkRules rules{table.List("samples"), table.List("wrappers"), table.List("atoms"),
                    table.Lists("alike"), table.List("endings")};
  if (rules.wrappers.empty()) rules.wrappers = {"@"};
  if (rules.atoms.empty()) rules.atoms = {"a"};
  for (const std::string& wrapper : rules.wrappers) {
    if (!HasText(wrapper, "@")) table.Reject("wrappers", "each needs an '@' for the fragment");
  }
  return rules;
}

}  // namespace

Tool Tool::Read(const Table& table) {
  Tool tool{table.List("command"), table.List("batch"), table.List("worker")};
  if (!tool.batch.empty() && tool.command.empty()) {
    table.Reject("batch", "needs `command` too, to run a file alone");
  }
  return tool;
}

Validator Validator::Read(const Table& table) {
  table.AllowOnly({"command", "batch", "worker", "batch_keeps_going", "prints_tree", "strict",
                   "slow", "syntax"});
  const Table strict = table.Child("strict");
  strict.AllowOnly({"command", "batch", "worker", "batch_keeps_going"});
  Validator validator{Tool::Read(table), table.Bool("prints_tree"), Tool::Read(strict),
                      table.Bool("slow")};
  if (validator.tool.empty() && !validator.strict.empty())
    table.Reject("strict", "needs a `command` or `worker` in `validate` too");
  for (const Table& entry : table.Children("syntax")) {
    entry.AllowOnly({"id", "name", "sample"});
    validator.syntax.push_back(
        {entry.RequiredString("id"), entry.RequiredString("name"), entry.RequiredString("sample")});
  }
  return validator;
}

Strings Validator::Words() const {
  Strings words;
  for (const Tool* one : {&tool, &strict}) {
    for (const Strings* argv : {&one->command, &one->batch, &one->worker})
      words.insert(words.end(), argv->begin(), argv->end());
  }
  return words;
}

bool LineRules::ForbidsBreakAfter(std::string_view token) const {
  if (never_after.empty() || token.empty() || Contains(except_after, token)) return false;
  const char last = token.back();
  const bool word = IsWordByte(last) || IsDigit(token.front());
  const bool string = last == '"' || last == '\'' || last == '`';
  return std::ranges::any_of(never_after, [&](const std::string& entry) {
    return entry == token || entry == "<any>" || (word && entry == "<word>") ||
           (string && entry == "<string>");
  });
}

Profile Profile::Read(const Table& table) {
  table.AllowOnly({"name", "extends", "extensions", "grammar", "grammar_symbol", "comments",
                   "lexer", "lines", "nodes", "rewrites", "shrink", "validate", "learned"});
  const Table nodes = table.Child("nodes");
  nodes.AllowOnly({"atomic", "no_gaps", "statements", "containers", "preamble"});
  const std::string name = table.RequiredString("name");
  const std::string grammar = table.String("grammar");
  Profile profile{
      .name = name,
      .family = name,
      .hash = Sha256(table.ToToml()),
      .extensions = table.List("extensions"),
      .grammar = grammar,
      .grammar_symbol = table.String("grammar_symbol",
                                     "tree_sitter_" + (grammar.ends_with(".so") ? name : grammar)),
      .comments = ReadComments(table.Child("comments")),
      .lines = ReadLines(table.Child("lines")),
      .atomic = ReadSelector(nodes, "atomic"),
      .no_gaps = ReadSelector(nodes, "no_gaps"),
      .statements = ReadSelector(nodes, "statements"),
      .containers = ReadSelector(nodes, "containers"),
      .preamble = ReadSelector(nodes, "preamble"),
      .shrink = ReadShrink(table.Child("shrink")),
      .validator = Validator::Read(table.Child("validate")),
      .is_learned = table.Bool("learned")};
  const auto is_extension = [](const std::string& e) { return e.size() > 1 && e[0] == '.'; };
  if (profile.extensions.empty() || !std::ranges::all_of(profile.extensions, is_extension)) {
    table.Reject("extensions", R"(expected at least one, with its dot, like [".js"])");
  }
  if (table.Has("lexer")) profile.lexer = ReadLexer(table.Child("lexer"));
  if (profile.grammar.empty() && !profile.lexer) {
    table.Reject("grammar", "a profile needs a grammar or a [lexer] table");
  }
  const Table rewrites = table.Child("rewrites");
  for (const std::string& key : rewrites.Keys()) {
    profile.rewrites.emplace_back(key, ReadRewrites(rewrites.Child(key)));
  }
  return profile;
}

Rewrites Profile::Combine(const std::optional<Strings>& names) const {
  Rewrites all;
  for (const auto& [key, one] : rewrites) {
    if (names && !Contains(*names, key)) continue;
    all.drop.Add(one.drop);
    all.unwrap.Add(one.unwrap);
    all.flatten.Add(one.flatten);
    all.unordered.Add(one.unordered);
    all.attached.Add(one.attached);
    all.allow.insert(all.allow.end(), one.allow.begin(), one.allow.end());
    all.same.insert(all.same.end(), one.same.begin(), one.same.end());
    all.respell.insert(all.respell.end(), one.respell.begin(), one.respell.end());
  }
  return all;
}

}  // namespace fuzzd
