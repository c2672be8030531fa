#include "service/oracle/comments.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_map>

#include "generators/probe/render.h"
#include "service/oracle/differences.h"
#include "service/oracle/layout.h"

namespace fuzzd {
namespace {

// ASCII only: formatters exchange quotation marks and spaces beyond it.
bool IsTracked(char c) { return IsLetter(c) || IsDigit(c); }

using Words = std::vector<std::string_view>;

Words WordsIn(std::string_view text, std::span<const Span> spans) {
  Words words;
  for (const Span span : spans) {
    for (size_t at = span.begin; at < span.end; ++at) {
      const size_t begin = at;
      while (at < span.end && IsTracked(text[at])) ++at;
      if (at > begin) words.push_back(text.substr(begin, at - begin));
    }
  }
  return words;
}

using WordCounts = std::unordered_map<std::string_view, int>;

// How many more times each word is in `after` than in `before`.
WordCounts ChangeOfWords(std::string_view before, std::string_view after) {
  WordCounts changes;
  for (const auto& [text, sign] : {std::pair(before, -1), std::pair(after, 1)}) {
    const Span whole = SpanOf(0, text.size());
    for (const std::string_view word : WordsIn(text, {&whole, 1})) changes[word] += sign;
  }
  return changes;
}

// The token before a comment, and how many such tokens came before it.
using Anchor = std::pair<std::string_view, size_t>;

// Of each comment, in order.
std::vector<Anchor> AnchorsOf(const Tree& tree) {
  std::vector<Anchor> anchors;
  std::unordered_map<std::string_view, size_t> counts;
  Anchor last;
  size_t counted = 0;
  for (const Span comment : tree.comments()) {
    for (const size_t before = tree.TokensBefore(comment.begin); counted < before; ++counted) {
      const std::string_view token = tree.Text(tree.tokens()[counted]);
      last = {token, ++counts[token]};
    }
    anchors.push_back(last);
  }
  return anchors;
}

class Comparison {
 public:
  Comparison(const TargetLanguage& lang, const Tree& input, const Tree& output)
      : lang_(lang), input_(input), output_(output) {
    // Where the target writes comments of its own, it may overwrite or move what was there.
    std::vector<Anchor> anchors;
    for (size_t i = 0; i < output.comments().size(); ++i) {
      if (!lang.spec().own_comments.Finds(output.comments()[i].In(output.text()))) continue;
      if (anchors.empty()) anchors = AnchorsOf(output);
      rewritten_.insert(anchors[i]);
    }
    input_comments_ = Tracked(input);
    for (const std::string_view word : WordsIn(input.text(), input_comments_)) {
      Tally& tally = tallies_[word];
      if (tally.in_input++ == 0) tally.input_offset = word.data() - input.text().data();
    }
    for (const std::string_view word : WordsIn(output.text(), Tracked(output))) {
      Tally& tally = tallies_[word];
      ++tally.in_output;
      tally.output_offset = word.data() - output.text().data();
    }
  }

  CommentDamage Run() {
    CommentDamage damage;
    WordCounts overall;
    for (const auto& [word, tally] : tallies_) {
      const int change = tally.in_output - tally.in_input;
      if (change == 0 || tally.in_input == 0) continue;
      // The whole text has the last word, in case a comment was not parsed as one.
      if (overall.empty()) overall = ChangeOfWords(input_.text(), output_.text());
      if (int64_t{change} * overall[word] > 0)
        damage.words[std::string(word)] = {change, SpotOf({word})};
    }
    for (const bool is_doc : {false, true}) AddSwaps(OrderedWords(is_doc), damage);
    return damage;
  }

 private:
  struct Tally {
    int in_input = 0;
    int in_output = 0;
    ByteOffset input_offset = 0;
    ByteOffset output_offset = 0;
  };

  std::vector<Span> Tracked(const Tree& tree) const {
    const std::vector<Anchor> anchors =
        rewritten_.empty() ? std::vector<Anchor>() : AnchorsOf(tree);
    std::vector<Span> comments;
    for (size_t i = 0; i < tree.comments().size(); ++i) {
      const Span comment = tree.comments()[i];
      if (!lang_.spec().own_comments.Finds(comment.In(tree.text())) &&
          (rewritten_.empty() || !rewritten_.contains(anchors[i])))
        comments.push_back(comment);
    }
    return comments;
  }

  void AddSwaps(Words order, CommentDamage& damage) {
    if (!InOrder(order)) {
      std::erase_if(order, [this](std::string_view word) { return IsInSortedList(word); });
    }
    for (size_t i = 1; i < order.size(); ++i) {
      const Words pair = {order[i - 1], order[i]};
      if (InOrder(pair)) continue;
      damage.swaps.push_back({std::string(pair[0]), std::string(pair[1]), SpotOf(pair)});
    }
  }

  // Of each comment of one sort, the first word that is in each text exactly once.
  Words OrderedWords(bool is_doc) {
    Words order;
    for (const Span& comment : input_comments_) {
      if (lang_.spec().doc_comments.Finds(comment.In(input_.text())) != is_doc) continue;
      const Words words = WordsIn(input_.text(), {&comment, 1});
      const auto unique = std::ranges::find_if(words, [this](std::string_view word) {
        return tallies_[word].in_input == 1 && tallies_[word].in_output == 1;
      });
      if (unique != words.end()) order.push_back(*unique);
    }
    return order;
  }

  bool InOrder(const Words& words) {
    return std::ranges::is_sorted(
        words, {}, [this](std::string_view word) { return tallies_[word].output_offset; });
  }

  bool IsInSortedList(std::string_view word) {
    const Language& language = lang_.language();
    if (!language.ScanDecidesMeaning() && !parsed_) parsed_ = language.Parse(input_.text());
    const Tree& tree = parsed_ ? *parsed_ : input_;
    const auto around = Surroundings::Of(tree, tree.TokensBefore(tallies_[word].input_offset));
    const Selector& sorted = lang_.rewrites().unordered;
    return sorted.Encloses(tree, around.left) || sorted.Encloses(tree, around.right) ||
           IsAmongMoved(tallies_[word].input_offset);
  }

  // If the move is not allowed, it is a finding itself.
  bool IsAmongMoved(ByteOffset offset) {
    if (lang_.rewrites().allow.empty()) return false;
    if (!differences_) differences_ = DifferencesBetween(input_, output_, {});
    const size_t gap = input_.TokensBefore(offset);
    return std::ranges::any_of(*differences_, [&](const Difference& one) {
      // One more, for a comma after the last.
      return one.sort == Difference::Sort::kOrder &&
             input_.TokensBefore(one.in_input.begin) <= gap &&
             gap <= input_.TokensBefore(one.in_input.end) + 1;
    });
  }

  Spot SpotOf(const Words& words) {
    if (!ruler_) ruler_.emplace(input_);
    return {{ruler_->At(tallies_[words.front()].input_offset),
             ruler_->At(tallies_[words.back()].input_offset)},
            FindMarkers(Join({words.begin(), words.end()}, " "))};
  }

  const TargetLanguage& lang_;
  const Tree& input_;
  const Tree& output_;
  std::set<Anchor> rewritten_;
  std::vector<Span> input_comments_;
  std::unordered_map<std::string_view, Tally> tallies_;
  std::optional<Tree> parsed_;
  std::optional<std::vector<Difference>> differences_;
  std::optional<CodeRuler> ruler_;
};

void AddWordViolation(Oracle oracle, int sign, const CommentDamage& damage,
                      const CommentDamage& excused, std::vector<Violation>& violations) {
  Violation violation{oracle};
  Strings words;
  for (const auto& [word, entry] : damage.words) {
    const auto known = excused.words.find(word);
    const int allowed = known == excused.words.end() ? 0 : std::max(0, sign * known->second.change);
    if (sign * entry.change <= allowed) continue;
    words.push_back(word);
    violation.spots.push_back(entry.spot);
  }
  if (words.empty()) return;
  // A long comment's other words would only point at the same place less exactly.
  const auto unmarked = [](const Spot& spot) { return spot.markers.empty(); };
  const auto marked = std::ranges::find_if_not(violation.spots, unmarked);
  if (marked != violation.spots.end()) {
    const std::vector<Spot> all = violation.spots;
    std::erase_if(violation.spots, [&](const Spot& spot) {
      return unmarked(spot) && std::ranges::any_of(all, [&](const Spot& other) {
               return !unmarked(other) && other.code == spot.code;
             });
    });
  }
  violation.note = fmt::format("the output {} the comment text '{}'",
                               sign < 0 ? "lacks" : "repeats", OneLine(Join(words, " "), 60));
  violations.push_back(std::move(violation));
}

}  // namespace

bool SameCommentWords(std::string_view input, std::span<const Span> comments, const Tree& output) {
  const auto same_text = [&](Span a, Span b) { return a.In(input) == b.In(output.text()); };
  return std::ranges::equal(comments, output.comments(), same_text) ||
         WordsIn(input, comments) == WordsIn(output.text(), output.comments());
}

CommentDamage FindCommentDamage(const TargetLanguage& lang, const Tree& input, const Tree& output) {
  return Comparison(lang, input, output).Run();
}

void AddCommentViolations(const CommentDamage& damage, const CommentDamage& excused,
                          std::vector<Violation>& violations) {
  AddWordViolation(Oracle::kCommentLost, -1, damage, excused, violations);
  AddWordViolation(Oracle::kCommentDuplicated, 1, damage, excused, violations);
  Violation reordered{Oracle::kCommentReordered};
  for (const CommentDamage::Swap& swap : damage.swaps) {
    const auto shares_a_word = [&](const CommentDamage::Swap& known) {
      return known.first == swap.first || known.second == swap.second;
    };
    if (std::ranges::any_of(excused.swaps, shares_a_word)) continue;
    reordered.note =
        fmt::format("the comments '{}' and '{}' change places", swap.first, swap.second);
    reordered.spots.push_back(swap.spot);
  }
  if (!reordered.spots.empty()) violations.push_back(std::move(reordered));
}

}  // namespace fuzzd
