#include "service/sweep/halves.h"

#include <algorithm>
#include "generators/base/edit.h"
#include "generators/syntax/seed.h"
#include "service/oracle/parts.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxParts = 64;

// Runs of declarations, each with the comments before it and at the end of its line.
std::vector<Edits> Parts(const Seed& seed) {
  const Tree& tree = seed.tree();
  const auto line_break_in_gap_at = [&](ByteOffset offset) {
    const Span gap = tree.GapSpan(tree.TokensBefore(offset));
    const size_t end = LineEnd(tree.text(), gap.begin);
    const auto holds_end = [&](Span comment) { return comment.begin < end && end < comment.end; };
    const bool clean = end < gap.end && std::ranges::none_of(tree.comments(), holds_end);
    return clean && gap.begin > 0 ? end : gap.begin;
  };
  std::vector<NodeId> declarations = seed.Declarations();
  std::erase_if(declarations,
                [&](NodeId id) { return seed.language().profile().preamble.Matches(tree, id); });
  std::vector<Edits> parts(std::min(declarations.size(), kMaxParts));
  for (size_t i = 0; i < declarations.size(); ++i) {
    const Span span = tree[declarations[i]].span;
    parts[i * parts.size() / declarations.size()].push_back(
        {SpanOf(line_break_in_gap_at(span.begin), line_break_in_gap_at(span.end)), ""});
  }
  return parts;
}

std::optional<std::string> AcceptedPart(Judge& judge, const std::string& text) {
  const std::vector<Edits> parts = Parts(Seed(judge.dialect().language(), text));
  const auto keeping = [&](auto is_kept) {
    Edits deletions;
    for (size_t i = 0; i < parts.size(); ++i) {
      if (!is_kept(i)) deletions.insert(deletions.end(), parts[i].begin(), parts[i].end());
    }
    return Case{.input = Splice(text, deletions), .only_screens = true};
  };
  std::vector<Case> alone;
  alone.reserve(parts.size());
  for (size_t i = 0; i < parts.size(); ++i)
    alone.push_back(keeping([i](size_t part) { return part == i; }));
  const std::vector<Verdict> verdicts = judge.Run(alone);
  if (std::ranges::none_of(verdicts, CanBeProbed)) return std::nullopt;
  const Case rest = keeping([&](size_t part) { return CanBeProbed(verdicts[part]); });
  return CanBeProbed(judge.RunOne(rest)) ? std::optional(rest.input) : std::nullopt;
}

}  // namespace

bool CanBeProbed(const Verdict& verdict) {
  return verdict.skip == Skip::kNone &&
         std::ranges::none_of(verdict.violations, &Violation::SpoilsSeed);
}

std::vector<Preparation> Prepare(Judge& judge, const Strings& texts) {
  std::vector<Case> cases;
  for (const std::string& text : texts) cases.push_back({text});
  // One batch, from which the answers below come.
  if (const Toolkit& tools = judge.tools(); tools.validator)
    tools.validator->Ask(std::vector<std::string_view>(texts.begin(), texts.end()));
  std::vector<Preparation> all;
  for (Verdict& verdict : judge.Run(cases)) {
    const std::string& text = texts[all.size()];
    // The failure may have been an accident.
    if (!CanBeProbed(verdict)) verdict = judge.RunOne({text}, {.ask = {.fresh = true}});
    Preparation& one = all.emplace_back();
    if (CanBeProbed(verdict)) {
      const std::string& output = verdict.first->output;
      one.message = WhyUnvalidated(judge.tools(), text);
      if (!judge.dialect().spec().parser && output != text && IsUtf8(output) &&
          !Trim(output).empty())
        one.derived = output;
    } else if (verdict.skip != Skip::kNone) {
      one = {Fate::kDoesNotParse, OneLine(FirstLine(verdict.first->message), 200)};
    } else {
      const Violation& worst = verdict.violations[0];
      one = {worst.oracle == Oracle::kRejectsValid ? Fate::kRejected : Fate::kFails, worst.note,
             AcceptedPart(judge, text)};
    }
  }
  return all;
}

}  // namespace fuzzd
