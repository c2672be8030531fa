#include "service/learn/provocations.h"

#include <algorithm>
#include <numeric>

#include "generators/probe/render.h"
#include "generators/random/dice.h"
#include "service/lanes/mutant_lane.h"
#include "service/lanes/table.h"

namespace fuzzd {
namespace {

constexpr size_t kMostOfASort = 12;
constexpr size_t kMostProgramsToMutate = 80;

class Provoker {
 public:
  Provoker(const Seed& seed, size_t program, Provocations& all)
      : seed_(seed), tree_(seed.tree()), program_(program), all_(all) {}

  void VaryGaps() {
    const std::string comment = MarkedComment(seed_.language().profile().comments);
    Edits joins;
    for (const Gap& gap : seed_.gaps()) {
      if (gap.around.left == kNoNode || gap.around.right == kNoNode) continue;
      const std::string place =
          fmt::format("{} {}", tree_[gap.around.parent].kind,
                      tree_[gap.around.left].named ? RightKind(tree_, gap.around)
                                                   : LeftKind(tree_, gap.around));
      if (gap.has_newline) {
        joins.push_back({gap.span, " "});
        Add(fmt::format("; {}", tree_[gap.around.parent].kind),
            {{{gap.span.begin, gap.span.begin}, ";"}});
      }
      if (gap.has_newline || gap.may_break)
        Add("comment " + place, {{gap.span, " " + comment + NewLineIn(seed_, gap)}});
    }
    Add("join " + Opening(), joins);
  }

  void IndentTokens() {
    for (const NodeId token : tree_.tokens()) {
      if (HasNewline(tree_.Text(token)))
        Add(fmt::format("{} {}", kIndenting, tree_[token].kind),
            {{tree_[token].span, Indented(tree_.Text(token), "   ")}});
    }
  }

  void LengthenNames() {
    Edits edits;
    for (const NodeId token : tree_.tokens()) {
      const std::string_view text = tree_.Text(token);
      const ByteOffset end = tree_[token].span.end;
      if (tree_[token].named && IsLetter(text.front()) && IsLetter(text.back()))
        edits.push_back({{end, end}, std::string(20, text.back())});
    }
    Add("long " + Opening(), edits);
  }

  void VaryLists() {
    using Brackets = std::pair<std::string, std::string>;
    const std::vector<Brackets> brackets =
        seed_.language()
            .profile()
            .lexer.value_or(LexerRules{.brackets = {{"(", ")"}, {"[", "]"}, {"{", "}"}}})
            .brackets;
    std::vector<std::vector<size_t>>
        open;  // The opener and the commas of each, as indices of tokens.
    for (size_t i = 0; i < tree_.tokens().size(); ++i) {
      const std::string_view token = tree_.Text(tree_.tokens()[i]);
      if (std::ranges::count(brackets, token, &Brackets::first) > 0) open.emplace_back();
      const bool closes = std::ranges::count(brackets, token, &Brackets::second) > 0;
      if (open.empty() || !(closes || token == "," || open.back().empty())) continue;
      open.back().push_back(i);
      if (!closes) continue;
      VaryList(open.back());
      open.pop_back();
    }
  }

  void SwapLines() {
    const Strings lines = Split(seed_.text(), '\n');
    // With its indentation. Strings are all alike.
    const auto first_word = [](const std::string& line) {
      static const Regex kStart(R"(^(\s*(?:\w+|")))");
      return Join(kStart.Groups(line), "");
    };
    for (size_t i = 1; i < lines.size(); ++i) {
      const std::string word = first_word(lines[i]);
      if (word.empty() || word != first_word(lines[i - 1])) continue;
      Strings swapped = lines;
      std::swap(swapped[i], swapped[i - 1]);
      Add(fmt::format("{} {}", kReordering, word), Join(swapped, "\n"));
    }
  }

  void Mutate(const SeedPieces& pieces, const Lanes& lanes) {
    const RecipeBook book(seed_.language().profile().comments, {});
    const std::vector<Excerpt> excerpts = ExcerptsOf(seed_.language(), seed_.text());
    const MutantInput input{pieces, pieces.sorts(), {&book}, excerpts};
    Dice dice(0, program_);
    for (const auto& lane : lanes) {
      const auto* mutating = dynamic_cast<const MutantLane*>(lane.get());
      if (mutating == nullptr || mutating->needs_neighbours) continue;
      const MutantList mutants(lane->name, input, mutating->list);
      constexpr uint64_t kMostDrawn = 200;
      for (uint64_t draw = 0; draw < std::min(kMostDrawn, mutants.size()); ++draw) {
        const Mutant mutant =
            mutants.At(mutants.size() <= kMostDrawn ? draw : dice.Below(mutants.size()));
        // A text in a token's place does the same everywhere. What goes around a node depends on
        // it.
        Add(mutant.mutation->replaces
                ? fmt::format("{} {}", mutant.label.kind, mutant.label.offsets.back())
                : fmt::format("{} {} {}", mutant.label.kind, mutant.label.offsets.back(),
                              excerpts[mutant.excerpt].tree[mutant.mutation->node].kind),
            mutant.text);
      }
    }
  }

 private:
  std::string Opening() const {
    return fmt::format("{} {}", tree_[tree_.tokens()[0]].kind, tree_[tree_.tokens().back()].kind);
  }

  // `marks` are its brackets, and the commas between them.
  void VaryList(const std::vector<size_t>& marks) {
    const auto span_of = [&](size_t mark) { return tree_[tree_.tokens()[mark]].span; };
    const auto item = [&](size_t number) {
      return Span{span_of(marks[number] + 1).begin, span_of(marks[number + 1] - 1).end};
    };
    const Span opener = span_of(marks.front());
    const Span closer = span_of(marks.back());
    const std::string place =
        fmt::format("{} {} {}", tree_[tree_.tokens()[0]].kind,
                    tree_[tree_[tree_.tokens()[marks[0]]].parent].kind,
                    marks[0] == 0 ? "" : tree_[tree_.tokens()[marks[0] - 1]].kind);
    if (marks[0] + 1 == marks[1]) return;
    const std::string first(item(0).In(tree_.text()));
    const ByteOffset end = span_of(marks.back() - 1).end;
    const bool ends_in_comma = marks[marks.size() - 2] + 1 == marks.back();
    Add("comma " + place,
        {ends_in_comma ? Edit{span_of(marks.back() - 1), ""} : Edit{{end, end}, ","}});
    Add("empty " + place, {{{opener.end, closer.begin}, ""}});
    Add("unwrap " + place, {{opener, " "}, {closer, " "}});
    Add("() " + place, {{item(0), "(" + first + ")"}});
    Add("{} " + place, {{item(0), "{ " + first + " }"}});
    if (marks.size() < 3 || marks[1] + 1 == marks[2]) return;
    Add(fmt::format("{} {}", kReordering, place),
        {{item(0), std::string(item(1).In(tree_.text()))}, {item(1), first}});
  }

  void Add(const std::string& sort, const Edits& edits) {
    if (!edits.empty() && Wants(sort)) Add(sort, Splice(seed_.text(), edits));
  }

  void Add(const std::string& sort, std::string text) {
    if (Wants(sort) && seed_.language().TryParse(text))
      all_[sort].push_back({std::move(text), program_});
  }

  bool Wants(const std::string& sort) const {
    const auto known = all_.find(sort);
    return known == all_.end() ||
           (known->second.size() < kMostOfASort && known->second.back().program != program_);
  }

  const Seed& seed_;
  const Tree& tree_;
  const size_t program_;
  Provocations& all_;
};

}  // namespace

Provocations Provoke(const SeedPieces& pieces, const SmallPrograms& programs,
                     const Strings& files) {
  const Lanes lanes = MakeLanes({});
  Provocations all;
  for (size_t program = 0; program < programs.size(); ++program) {
    const Seed seed(pieces.language(), programs[program].text);
    if (seed.tree().tokens().empty()) continue;
    Provoker provoker(seed, program, all);
    provoker.VaryGaps();

    provoker.LengthenNames();
    provoker.VaryLists();
    provoker.SwapLines();
    if (pieces.language().grammar() != nullptr && program < kMostProgramsToMutate)
      provoker.Mutate(pieces, lanes);
  }
  // Tokens of several lines are mostly too large for a small program.
  for (const std::string& file : programs.empty() ? Strings() : files) {
    const Seed seed(pieces.language(), file);
    Provoker(seed, 0, all).IndentTokens();
  }
  return all;
}

}  // namespace fuzzd
