#include "service/learn/tokens.h"

#include <algorithm>
#include <map>
#include <set>

#include "generators/base/edit.h"
#include "generators/syntax/line_starts.h"

namespace fuzzd {
namespace {

constexpr size_t kTriesOfToken = 3;

// Changes to programs, by what they put to the test.
class TokenTrials {
 public:
  void Add(const std::string& subject, const Tree& tree, const Edit& edit) {
    Subject& own = subjects_[subject];
    ++own.uses;
    if (own.programs.size() == kTriesOfToken || Contains(own.programs, tree.text())) return;
    own.programs.emplace_back(tree.text());
    own.changed.push_back(Splice(tree.text(), {edit}));
  }

  // Those of the `most` commonest subjects for which `holds(answer, answer to the change)` always
  // does.
  template <typename Holds>
  Strings Passing(Formatter& formatter, size_t most, Holds holds) const {
    std::vector<std::pair<std::string, Subject>> all(subjects_.begin(), subjects_.end());
    std::ranges::stable_sort(all, std::greater(),
                             [](const auto& entry) { return entry.second.uses; });
    all.resize(std::min(all.size(), most));
    // Most fail at once, and need no other try.
    for (size_t round = 0; round < kTriesOfToken; ++round) {
      Strings inputs;
      for (const auto& [name, subject] : all) {
        const size_t at = std::min(round, subject.programs.size() - 1);
        inputs.insert(inputs.end(), {subject.programs[at], subject.changed[at]});
      }
      const Outputs answers = formatter.Ask(inputs);
      std::vector<std::pair<std::string, Subject>> left;
      for (size_t i = 0; i < all.size(); ++i) {
        if (holds(answers[2 * i], answers[2 * i + 1])) left.push_back(std::move(all[i]));
      }
      all = std::move(left);
    }
    Strings names;
    for (const auto& [name, subject] : all) names.push_back(name);
    std::ranges::sort(names);
    return names;
  }

 private:
  struct Subject {
    size_t uses = 0;
    Strings programs;
    Strings changed;
  };

  std::map<std::string, Subject> subjects_;
};

Edit SpaceAt(ByteOffset offset) { return {{offset, offset}, " "}; }

std::string WordSigns(Formatter& formatter, const Language& language, const Strings& files,
                      const std::vector<Seed>& seeds) {
  // One that ever stands apart between two words is an operator.
  std::set<std::string, std::less<>> signs = {"'", ".", "-", "?", "!", "$"};
  for (const std::string& file : files) {
    const Tree tree = language.Parse(file);
    for (size_t i = 1; i + 1 < tree.tokens().size(); ++i) {
      if (tree.GapSpan(i).In(file) == " " && tree.GapSpan(i + 1).In(file) == " " &&
          tree[tree.tokens()[i - 1]].kind == "word" && tree[tree.tokens()[i + 1]].kind == "word")
        signs.erase(std::string(tree.Text(tree.tokens()[i])));
    }
  }
  TokenTrials trials;
  for (const Seed& seed : seeds) {
    const Tree& tree = seed.tree();
    for (const Gap& gap : seed.gaps()) {
      const std::string_view sign = RightKind(tree, gap.around);
      if (gap.span.size() == 0 && LeftKind(tree, gap.around) == "word" &&
          gap.around.right != kNoNode && signs.contains(sign))
        trials.Add(std::string(sign), tree, SpaceAt(gap.span.begin));
    }
  }
  return Join(trials.Passing(formatter, signs.size(), std::not_equal_to()), "");
}

Strings Operators(Formatter& formatter, const std::vector<Seed>& seeds) {
  constexpr size_t kMostOperators = 120;
  TokenTrials trials;
  for (const Seed& seed : seeds) {
    const Tree& tree = seed.tree();
    const auto is_sign = [&](size_t i) {
      const Node& token = tree[tree.tokens()[i]];
      return !token.named && !HasText("()[]{},;", token.kind);
    };
    for (size_t begin = 0, end = 1; begin < tree.tokens().size(); begin = end++) {
      while (is_sign(begin) && end < tree.tokens().size() && is_sign(end) &&
             tree.GapSpan(end).size() == 0)
        ++end;
      const Span run{tree[tree.tokens()[begin]].span.begin, tree[tree.tokens()[end - 1]].span.end};
      for (size_t cut = begin + 1; cut < end; ++cut)
        trials.Add(fmt::format("{} {}", run.In(tree.text()), cut - begin), tree,
                   SpaceAt(tree.GapSpan(cut).begin));
    }
  }
  std::map<std::string, size_t> cuts_that_matter;
  for (const std::string& subject : trials.Passing(
           formatter, std::max<size_t>(formatter.Afford(kMostOperators), 30), std::not_equal_to()))
    ++cuts_that_matter[Split(subject, ' ')[0]];
  Strings operators;
  for (const auto& [run, cuts] : cuts_that_matter) {
    if (cuts + 1 == run.size()) operators.push_back(run);
  }
  return operators;
}

Strings Keywords(Formatter& formatter, const std::vector<Seed>& seeds) {
  constexpr size_t kMostWords = 400;
  static const Regex kPlainWord("^[a-z]{2,12}$");
  TokenTrials trials;
  for (const Seed& seed : seeds) {
    const Tree& tree = seed.tree();
    for (const NodeId token : tree.tokens()) {
      if (kPlainWord.Finds(tree.Text(token)))
        trials.Add(std::string(tree.Text(token)), tree,
                   {tree[token].span, std::string(tree[token].span.size(), 'q')});
    }
  }
  return trials.Passing(
      formatter, formatter.Afford(kMostWords), [](const Output& usual, const Output& renamed) {
        const auto is_alike = [](char was, char is) { return was == is || is == 'q'; };
        return usual && !(renamed && std::ranges::equal(*usual, *renamed, is_alike));
      });
}

// The formatter may take a name in its place for a call, as in place of Haskell's `import`.
Strings WordsThatOpenDeclarations(const Language& language, const Strings& files) {
  struct Uses {
    size_t at_margin = 0;
    size_t all = 0;
    std::set<const std::string*> files;
  };
  std::map<std::string, Uses> words;
  for (const std::string& file : files) {
    const Tree tree = language.Parse(file);
    for (const NodeId token : tree.tokens()) {
      if (tree[token].kind != "word") continue;
      Uses& uses = words[std::string(tree.Text(token))];
      ++uses.all;
      uses.at_margin += static_cast<size_t>(IsAtMargin(tree, token));
      uses.files.insert(&file);
    }
  }
  Strings openers;
  for (const auto& [word, uses] : words) {
    if (uses.at_margin >= 10 && 10 * uses.at_margin >= 9 * uses.all &&
        3 * uses.files.size() > files.size())
      openers.push_back(word);
  }
  return openers;
}

// Operators that mirror each other and always pair up, such as `<<` and `>>`.
void AddBrackets(const Strings& files, Draft& draft) {
  const auto count_errors = [&] {
    const Language& language = draft.Save();
    return std::ranges::count_if(files,
                                 [&](const std::string& file) { return !language.TryParse(file); });
  };
  for (const std::string& open : draft.lexer.operators) {
    const std::string close = ReplaceAll(std::string(open.rbegin(), open.rend()), "<", ">");
    if (open[0] != '<' || HasText(open, ">") || !Contains(draft.lexer.operators, close)) continue;
    const auto errors = count_errors();
    draft.lexer.brackets.emplace_back(open, close);
    if (count_errors() > errors) draft.lexer.brackets.pop_back();
  }
}

}  // namespace

void LearnTokens(Formatter& formatter, const Strings& files, const SmallPrograms& programs,
                 Draft& draft) {
  const Language& bare = draft.Save();
  draft.lexer.word_signs = WordSigns(formatter, bare, files, SeedsOf(bare, programs));
  const std::vector<Seed> seeds = SeedsOf(draft.Save(), programs);
  draft.lexer.operators = Operators(formatter, seeds);
  draft.lexer.keywords = Keywords(formatter, seeds);
  for (std::string& word : WordsThatOpenDeclarations(draft.Save(), files))
    draft.lexer.keywords.push_back(std::move(word));
  AddBrackets(files, draft);
}

}  // namespace fuzzd
