#include <algorithm>
#include <map>
#include <optional>

#include "service/reduce/passes.h"

namespace fuzzd {
namespace {

// What lies between a literal's quotes, or the angle brackets of a header's name.
std::optional<Span> ContentOf(const Tree& tree, NodeId id) {
  const std::string_view token = tree.Text(id);
  if (token.size() > 2 && token.starts_with('<') && token.ends_with('>'))
    return SpanOf(tree[id].span.begin + 1, tree[id].span.end - 1);
  const size_t open = token.find_first_of("\"'`");
  if (open == std::string_view::npos || open + 1 == token.size() || token.back() != token[open]) {
    return std::nullopt;
  }
  return SpanOf(tree[id].span.begin + open + 1, tree[id].span.end - 1);
}

// The stretches of a gap between its comments, less any that hold a probe's whitespace.
std::vector<Span> Blanks(const Subject& subject) {
  const Tree& tree = subject.tree;
  const auto bounds_of = [](const Edit& probe) {
    return std::pair(probe.span.begin, probe.span.end);
  };
  std::vector<Span> blanks;
  for (size_t index = 0; index <= tree.tokens().size(); ++index) {
    Span rest = tree.GapSpan(index);
    if (subject.failing.relation == &Relation::kWhitespace &&
        std::ranges::binary_search(subject.failing.to_twin, std::pair(rest.begin, rest.end), {},
                                   bounds_of)) {
      continue;
    }
    for (const Span comment : CommentsIn(tree, rest)) {
      blanks.push_back({rest.begin, comment.begin});
      rest.begin = comment.end;
    }
    blanks.push_back(rest);
  }
  std::erase_if(blanks, [](Span blank) { return blank.size() == 0; });
  return blanks;
}

}  // namespace

Changes CanonicaliseTokens(const Subject& subject) {
  const Tree& tree = subject.tree;
  const ShrinkRules& rules = subject.language.profile().shrink;
  const std::string& name = rules.atoms[0];
  Edits all_names;
  Edits all_widths;
  Changes singles;
  std::map<std::string_view, Edits> by_name;
  for (const NodeId id : tree.tokens()) {
    if (singles.size() > kMostChanges) singles.resize(kMostChanges);
    const Span span = tree[id].span;
    const std::string_view token = tree.Text(id);
    for (const Strings& alike : rules.alike) {
      if (Contains(alike, token) && token != alike[0]) singles.push_back({{span, alike[0]}});
    }
    if (!tree[id].named || token == name) continue;
    singles.push_back({{span, name}});
    const std::string wide(span.size(), name[0]);
    if (IsName(token) && token != "a") {
      all_names.push_back({span, name});
      all_widths.push_back({span, wide});
      // Some names must differ from each other.
      by_name[token].push_back(
          {span, std::string(1, static_cast<char>('z' - by_name.size() % 12))});
    } else if (const std::optional<Span> content = ContentOf(tree, id)) {
      singles.push_back({{*content, ""}});
      singles.push_back({{*content, name}});
      singles.push_back({{*content, std::string(content->size(), name[0])}});
    } else if (IsDigit(token[0])) {
      singles.push_back({{span, "0"}});
    }
    singles.push_back({{span, wide}});
  }
  Changes changes = {all_names, all_widths};
  changes.insert(changes.end(), singles.begin(), singles.end());
  for (auto& [old_name, edits] : by_name) {
    for (Edit& edit : edits) edit.text = edits[0].text;
    changes.push_back(edits);
  }
  return changes;
}

Changes ShortenTokens(const Subject& subject) {
  Changes changes;
  for (const NodeId id : subject.tree.tokens()) {
    if (!subject.tree[id].named || changes.size() > kMostChanges) continue;
    const Span span = ContentOf(subject.tree, id).value_or(subject.tree[id].span);
    for (ByteOffset length = span.size() / 2; length > 0; length /= 2) {
      changes.push_back({{{span.end - length, span.end}, ""}});
    }
  }
  return changes;
}

Changes TightenWhitespace(const Subject& subject) {
  const std::string_view text = subject.tree.text();
  Edits all_tight;
  Edits all_unindented;
  Changes singles;
  for (const Span blank : Blanks(subject)) {
    if (singles.size() > kMostChanges) singles.resize(kMostChanges);
    const std::string_view old = blank.In(text);
    const bool parts_words = blank.begin > 0 && blank.end < text.size() &&
                             IsWordByte(text[blank.begin - 1]) && IsWordByte(text[blank.end]);
    const bool by_comment =
        !CommentsIn(subject.tree, subject.tree.GapSpan(subject.tree.TokensBefore(blank.begin)))
             .empty();
    const std::string tight = parts_words ? " " : "";
    // A line end is kept as it is, since it may be a carriage return under test.
    const Span indent = SpanOf(blank.begin + LineStart(old, old.size()), blank.end);
    if (HasNewline(old) && (by_comment || subject.language.profile().lines.end_statements)) {
      all_tight.push_back({indent, ""});
    } else {
      all_tight.push_back({blank, tight});
    }
    all_unindented.push_back(HasNewline(old) ? Edit{indent, ""} : Edit{blank, tight});
    singles.push_back({{blank, tight}});
    if (old != " " && !parts_words) singles.push_back({{blank, " "}});
    if (!HasNewline(old) || old.size() == 1) continue;
    singles.push_back({{indent, ""}});
    singles.push_back({{indent, " "}});
    singles.push_back({{SpanOf(blank.begin, LineEnd(text, blank.begin) + 1), ""}});
    if (!HasText(old, "\r")) singles.push_back({{blank, "\n"}});
  }
  Changes changes = {all_tight, all_unindented};
  changes.insert(changes.end(), singles.begin(), singles.end());
  return changes;
}

}  // namespace fuzzd
