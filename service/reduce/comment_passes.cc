#include <fmt/core.h>

#include <algorithm>

#include "generators/base/long_work.h"
#include "service/reduce/passes.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxWordsToDrop = 32;
// Finer cuts wait until the coarser ones have left fewer comments.
constexpr size_t kMostCuts = 1024;

// Comments are told apart by their words, and names become 'a'.
std::string WordFor(size_t comment) { return {static_cast<char>('c' + comment % 24)}; }

// Takes the blanks before it along, and its line if it has that to itself.
Edit Deletion(const Subject& subject, Span comment) {
  const std::string_view text = subject.tree.text();
  const size_t line = LineStart(text, comment.begin);
  const size_t line_end = LineEnd(text, comment.end);
  if (line_end < text.size() && Trim(SpanOf(line, line_end).In(text)) == comment.In(text)) {
    return {SpanOf(line, line_end + 1), ""};
  }
  const bool tight = comment.end < text.size() && !IsSpace(text[comment.end]);
  if (!tight && comment.begin > line && text[comment.begin - 1] == ' ') --comment.begin;
  return {comment, tight && comment.begin > 0 && !IsSpace(text[comment.begin - 1]) ? " " : ""};
}

Edits DeletionsOf(const Subject& subject, const std::vector<Span>& comments) {
  const LongWork work;
  Edits deletions;
  for (const Span comment : comments) {
    work.Check();
    deletions.push_back(Deletion(subject, comment));
  }
  return deletions;
}

void AddDeletions(const Subject& subject, const std::vector<Span>& comments, Changes& changes) {
  const Edits all = DeletionsOf(subject, comments);
  for (size_t length = all.size(); length > 0 && all.size() / length <= kMostCuts;
       length = length == 1 ? 0 : (length + 1) / 2) {
    for (size_t first = 0; first < all.size(); first += length) {
      const auto run = std::span(all).subspan(first, std::min(length, all.size() - first));
      changes.emplace_back(run.begin(), run.end());
    }
  }
}

std::vector<Span> Comments(const Subject& subject, bool probed) {
  std::vector<Span> comments = subject.tree.comments();
  std::erase_if(comments, [&](Span comment) {
    return probed != std::ranges::any_of(subject.failing.to_twin,
                                         [&](const Edit& gap) { return gap.span.Covers(comment); });
  });
  return comments;
}

// By rising PlacementRank.
Strings Fillings(const CommentSyntax& syntax, const std::string& word, std::string_view indent) {
  const std::string block = fmt::format("{} {} {}", syntax.block_open, word, syntax.block_close);
  const std::string line = fmt::format("{} {}", syntax.line, word);
  const std::string next = fmt::format("\n{}", indent);
  const std::string multi =
      fmt::format("{} {}{}{}{} {}", syntax.block_open, word, next, word, word, syntax.block_close);
  Strings fillings = {" " + block + " ",  " " + line + next,  " " + block + next,
                      next + block + " ", next + line + next, next + block + next,
                      " " + multi + " ",  next + multi + next};
  std::erase_if(fillings, [&](const std::string& filling) {
    const bool is_line = Trim(filling) == Trim(line);
    return is_line ? syntax.line.empty() : syntax.block_open.empty();
  });
  return fillings;
}

// Deletes runs of `parts`, long runs first.
void AddRunDeletions(const std::vector<Span>& parts, Changes& changes) {
  for (size_t length = (parts.size() + 1) / 2; length > 0; length /= 2) {
    for (size_t end = parts.size(); end >= length; end -= length) {
      changes.push_back({{{parts[end - length].begin, parts[end - 1].end}, ""}});
    }
  }
}

// Each with the whitespace after it.
std::vector<Span> WordsIn(std::string_view text, Span body) {
  std::vector<Span> words;
  for (ByteOffset at = body.begin; at < body.end; ++at) {
    if (words.empty() || (IsSpace(text[at - 1]) && !IsSpace(text[at]))) words.push_back({at, at});
    ++words.back().end;
  }
  return words;
}

}  // namespace

int PlacementRank(const Subject& subject, Span gap) {
  const std::string_view text = subject.tree.text();
  int rank = 0;
  for (const Span comment : CommentsIn(subject.tree, gap)) {
    const bool starts_line = HasNewline(Span{gap.begin, comment.begin}.In(text));
    const bool block = IsBlock(subject, comment);
    const bool ends_line = HasNewline(Span{comment.end, gap.end}.In(text));
    rank += (starts_line ? 3 : 0) + (HasNewline(comment.In(text)) ? 6 : 0);
    rank += block ? 2 * static_cast<int>(ends_line) : 1;
  }
  return rank;
}

Changes DropProbedComments(const Subject& subject) {
  Changes changes;
  const Edits all = DeletionsOf(subject, Comments(subject, true));
  // All but one, the last first, so that the earliest that fails alone is kept.
  for (ptrdiff_t kept = 0; kept < std::ssize(all) && all.size() > 2 && all.size() <= kMostCuts;
       ++kept) {
    Edits& edits = changes.emplace_back(all);
    edits.erase(edits.begin() + kept);
  }
  for (size_t i = all.size(); i > 0 && all.size() > 1; --i) changes.push_back({all[i - 1]});
  return changes;
}

Changes DropComments(const Subject& subject) {
  Changes changes;
  AddDeletions(subject, Comments(subject, false), changes);
  if (!subject.failing.uses_twin) AddDeletions(subject, Comments(subject, true), changes);
  return changes;
}

Changes SimplifyComments(const Subject& subject) {
  Changes changes;
  const Tree& tree = subject.tree;
  const bool all = tree.comments().size() <= 4;
  for (const Span comment : all ? tree.comments() : Comments(subject, true)) {
    const Span gap = tree.GapSpan(tree.TokensBefore(comment.begin));
    const std::span<const Span> inside = CommentsIn(tree, gap);
    if (inside.front() != comment) continue;
    const std::string word = WordFor(inside.data() - tree.comments().data());
    for (const std::string& filling :
         Fillings(SyntaxOf(subject), word, Indentation(tree.text(), gap.end))) {
      const size_t start = gap.begin == 0 ? filling.find_first_not_of(" \t\n") : 0;
      changes.push_back({{gap, filling.substr(start)}});
    }
  }
  return changes;
}

Changes GatherComments(const Subject& subject) {
  const Edits& probes = subject.failing.to_twin;
  if (probes.size() != 2 || subject.failing.relation != &Relation::kComments) return {};
  const std::string_view text = subject.tree.text();
  const std::string both = std::string(probes[0].span.In(text)).append(probes[1].span.In(text));
  return {{{probes[0].span, both}, probes[1]}, {probes[0], {probes[1].span, both}}};
}

Changes ShortenComments(const Subject& subject) {
  Changes changes;
  const std::string_view text = subject.tree.text();
  const std::vector<Span>& comments = subject.tree.comments();
  for (size_t index = 0; index < comments.size() && changes.size() < kMostChanges; ++index) {
    const Span body = BodyOf(subject, comments[index]);
    const std::string word = WordFor(index);
    const std::string two_lines = fmt::format("{}\n", word);
    // Signs after the opener can make another sort of comment, as in `///`.
    static const Regex kSigns(R"(^(\s?[[:punct:]]*\s?))");
    const std::string signs = kSigns.Groups(body.In(text))[0];
    for (const std::string& shorter : {word, " " + word, " " + word + " ", two_lines,
                                       std::string(Trim(signs)) + word, signs + word}) {
      changes.push_back({{body, shorter}});
    }
    std::vector<Span> bytes;
    for (ByteOffset at = body.begin; at < body.end; ++at) {
      const bool continues = (static_cast<unsigned char>(text[at]) & 0xC0) == 0x80;
      if (continues && !bytes.empty()) {
        ++bytes.back().end;
      } else {
        bytes.push_back({at, at + 1});
      }
    }
    if (bytes.size() <= 16) {
      AddRunDeletions(bytes, changes);
      continue;
    }
    // In a long comment it is usually the length that matters, and not which part goes.
    for (size_t length = bytes.size() / 2; length > 0; length /= 2) {
      changes.push_back({{{bytes[bytes.size() - length].begin, body.end}, ""}});
      if (length > 4) changes.push_back({{{body.begin, bytes[length].begin}, ""}});
    }
    // A target may read one of several lines as markup, and then single words matter.
    if (HasNewline(body.In(text))) {
      const std::vector<Span> words = WordsIn(text, body);
      if (words.size() <= kMaxWordsToDrop) AddRunDeletions(words, changes);
    }
  }
  return changes;
}

const CommentSyntax& SyntaxOf(const Subject& subject) {
  return subject.language.profile().comments;
}

bool IsBlock(const Subject& subject, Span comment) {
  const std::string& open = SyntaxOf(subject).block_open;
  return !open.empty() && comment.In(subject.tree.text()).starts_with(open);
}

Span BodyOf(const Subject& subject, Span comment) {
  const CommentSyntax& syntax = SyntaxOf(subject);
  const bool block = IsBlock(subject, comment);
  const size_t begin = comment.begin + (block ? syntax.block_open.size() : syntax.line.size());
  return SpanOf(begin, std::max(begin, comment.end - (block ? syntax.block_close.size() : 0)));
}

}  // namespace fuzzd
