#include "service/oracle/differences.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "generators/base/hash.h"
#include "generators/syntax/line_starts.h"
#include "service/oracle/literals.h"
#include "service/oracle/outline.h"
#include "service/system/git.h"

namespace fuzzd {
namespace {

using Sort = Difference::Sort;
using Run = std::span<const OutlineNode* const>;

constexpr std::string_view kAnyPlace = " ...";
constexpr int kMostLevels = 500;
constexpr int kMostRoundsOfUnwrapping = 6;
constexpr size_t kMostNamed = 3;

// The ranges of two lists that do not match, by their words.
std::vector<Hunk> Mismatches(const OutlineNodes& before, const OutlineNodes& after) {
  constexpr ByteOffset kBytesPerLine = 17;
  const auto lines = [](const OutlineNodes& nodes) {
    std::string text;
    for (const OutlineNode* one : nodes)
      text += fmt::format("{:016x}\n", one->words == 0 && one->is_leaf() ? one->hash : one->words);
    return text;
  };
  const std::string old_lines = lines(before);
  const std::string new_lines = lines(after);
  if (old_lines == new_lines) return {};
  std::vector<Hunk> hunks = DiffLines(old_lines, new_lines);
  for (Hunk& hunk : hunks) {
    for (Span* side : {&hunk.before, &hunk.after})
      *side = {side->begin / kBytesPerLine, side->end / kBytesPerLine};
  }
  return hunks;
}

Run Within(const OutlineNodes& nodes, Span span) {
  return Run(nodes).subspan(span.begin, span.size());
}

std::string NamesOf(Run run) {
  Strings names;
  for (const OutlineNode* one : run.first(std::min(run.size(), kMostNamed)))
    names.push_back(one->Name());
  return Join(names, " ") + (run.size() > kMostNamed ? " and more" : "");
}

// Neighbours in a list that move together: a node, or with only a lexer, a line or a list's item.
struct Unit {
  OutlineNodes nodes;
  uint64_t key = 0;  // What matches it with one of the other list; 0 for a sign.
  uint64_t hash = 0;
};

class OutlineComparison {
 public:
  explicit OutlineComparison(bool has_grammar) : has_grammar_(has_grammar) {}

  std::vector<Difference> Of(const OutlineNode& input, const OutlineNode& output) && {
    if (input.hash != output.hash) Lists(input.children, output.children, {&input, &output});
    return std::move(found_);
  }

 private:
  struct Place {
    const OutlineNode* before = nullptr;  // The parents.
    const OutlineNode* after = nullptr;
    int level = 0;
    std::string leader;  // With only a lexer, the keyword that starts the declaration.

    std::string In() const { return level == 0 ? " in the file" : " in " + before->Name(); }
  };

  void Add(Sort sort, const std::string& head, const std::string& rest, const OutlineNode& before,
           const OutlineNode& after) {
    found_.push_back({sort, head + rest, head, before.node().span, after.node().span.begin});
  }

  static bool StartsLine(const OutlineNode& one) { return IsAtMargin(*one.tree, one.id); }

  static bool IsFirstOnLine(const OutlineNode& one) {
    return fuzzd::IsFirstOnLine(*one.tree, one.id);
  }

  static bool HasCommas(const OutlineNodes& nodes) {
    return std::ranges::any_of(nodes, [](const OutlineNode* one) { return one->IsSign(","); });
  }

  std::vector<Unit> UnitsOf(const OutlineNodes& nodes, const Place& place) const {
    const bool by_lines = place.level > 0 && !has_grammar_ && !HasCommas(nodes);
    std::vector<Unit> units;
    bool ends = true;
    for (const OutlineNode* one : nodes) {
      const bool is_apart =
          has_grammar_ ||
          (place.level > 0 && (one->IsSign(",") || one == nodes.front() || one == nodes.back()));
      if (ends || is_apart || (place.level == 0 && StartsLine(*one)) ||
          (by_lines && IsFirstOnLine(*one)))
        units.emplace_back();
      units.back().nodes.push_back(one);
      units.back().key += one->words;
      units.back().hash = Mix(units.back().hash, one->hash);
      ends = is_apart;
    }
    return units;
  }

  // Words alone do not tell `a` from `A`, or `(+)` from `(-)`.
  static void KeyTheUnchanged(std::vector<Unit>& before, std::vector<Unit>& after) {
    std::map<uint64_t, int> sides;
    for (const Unit& unit : before) sides[unit.hash] |= 1;
    for (const Unit& unit : after) sides[unit.hash] |= 2;
    std::set<uint64_t> of_changed;
    for (const auto* units : {&before, &after}) {
      for (const Unit& unit : *units) {
        if (sides[unit.hash] != 3) of_changed.insert(unit.key);
      }
    }
    for (auto* units : {&before, &after}) {
      for (Unit& unit : *units) {
        const bool is_sign = unit.key == 0 && unit.nodes.size() == 1 && unit.nodes[0]->size() <= 2;
        if (!is_sign && sides[unit.hash] == 3 && (unit.key == 0 || !of_changed.contains(unit.key)))
          unit.key = unit.hash;
      }
    }
  }

  std::string NameOf(const Unit& unit, const Place& place) const {
    if (has_grammar_) return unit.nodes[0]->Name() + place.In();
    if (place.level == 0) return "a line that starts with " + unit.nodes[0]->Name();
    return "an item" + place.In() + (place.leader.empty() ? "" : " after " + place.leader);
  }

  // The old list without the repeats that the new one lacks, and in its order.
  OutlineNodes Reordered(const OutlineNodes& before, const OutlineNodes& after,
                         const Place& place) {
    // Lines that are broken anew could pass for others that have moved.
    const auto keys_of = [](const OutlineNodes& nodes) {
      std::vector<uint64_t> keys;
      for (const OutlineNode* one : nodes) {
        if (!one->IsSign())
          keys.push_back(one->is_leaf() || one->words == 0 ? one->hash : one->words);
      }
      return keys;
    };
    if (!has_grammar_ && keys_of(before) == keys_of(after)) return before;
    std::vector<Unit> given = UnitsOf(before, place);
    std::vector<Unit> wanted = UnitsOf(after, place);
    KeyTheUnchanged(given, wanted);
    std::map<uint64_t, std::vector<size_t>> old_at;
    std::map<uint64_t, size_t> new_count;
    for (const Unit& unit : wanted) ++new_count[unit.key];
    const bool has_fewer_words =
        before.size() > after.size() && place.before->words != place.after->words;
    std::vector<Unit> units;
    for (Unit& unit : given) {
      std::vector<size_t>& places = old_at[unit.key];
      const bool is_spare = unit.key != 0 && places.size() == 1 && new_count[unit.key] == 1 &&
                            std::ranges::equal(unit.nodes, units[places[0]].nodes, {},
                                               &OutlineNode::hash, &OutlineNode::hash) &&
                            has_fewer_words;
      if (is_spare) {
        Add(Sort::kOrder, "drops a repeat of " + NameOf(unit, place), "", *unit.nodes[0],
            *place.after);
        if (units.back().nodes[0]->IsSign(",")) units.pop_back();
        continue;
      }
      places.push_back(units.size());
      units.push_back(std::move(unit));
    }
    std::vector<size_t> order;
    std::map<uint64_t, size_t> taken;
    for (const Unit& unit : wanted) {
      if (unit.key != 0 && old_at[unit.key].size() == new_count[unit.key])
        order.push_back(old_at[unit.key][taken[unit.key]++]);
    }
    std::vector<size_t> slots = order;
    std::ranges::sort(slots);
    std::vector<Unit> moved = units;
    std::set<std::string> named;
    const size_t first_found = found_.size();
    Span all_moved{UINT32_MAX, 0};
    for (size_t i = 0; i < slots.size(); ++i) {
      const Unit& unit = moved[slots[i]] = units[order[i]];
      if (slots[i] == order[i]) continue;
      all_moved = {std::min(all_moved.begin, unit.nodes.front()->node().span.begin),
                   std::max(all_moved.end, unit.nodes.back()->node().span.end)};
      if (named.insert(NameOf(unit, place)).second)
        Add(Sort::kOrder, "moves " + NameOf(unit, place), "", *unit.nodes[0], *place.after);
    }
    for (Difference& move : std::span(found_).subspan(first_found)) move.in_input = all_moved;
    OutlineNodes nodes;
    for (const Unit& unit : moved) nodes.insert(nodes.end(), unit.nodes.begin(), unit.nodes.end());
    return nodes;
  }

  // `nodes[at]` is a pair of brackets that the other side lacks.
  void NoteBrackets(bool is_added, const OutlineNodes& nodes, size_t at, const Place& place) {
    const OutlineNode& pair = *nodes[at];
    std::string head = fmt::format("{} `{}`", is_added ? "adds" : "drops", pair.Brackets());
    if (has_grammar_) head += " as " + pair.Name();
    // With no tree to show that the grouping holds, what stands around them has to.
    if (!has_grammar_) {
      if (HasCommas(pair.children)) {
        head += " around a list";
      } else if (!is_added) {
        head += pair.children.size() == 3 ? " around one token" : " around several tokens";
      }
      head += at == 0 || IsFirstOnLine(pair) ? " at the start of a line"
                                             : " after " + nodes[at - 1]->Name();
      if (at + 1 < nodes.size() && !IsFirstOnLine(*nodes[at + 1]) &&
          !(nodes[at + 1]->is_leaf() && HasText(",;)]}", nodes[at + 1]->text())))
        head += " and before " + nodes[at + 1]->Name();
    }
    Add(Sort::kBrackets, head, place.In(), is_added ? *place.before : pair,
        is_added ? pair : *place.after);
  }

  // Whether `pair` is brackets around what `others` start with, and not one of them in a new form.
  static bool Wraps(const OutlineNode& pair, Run others) {
    if (pair.Brackets().empty()) return false;
    const auto is_alike = [&](const OutlineNode* other) {
      return other->node().kind == pair.node().kind && other->first_word == pair.first_word;
    };
    const auto holds_it = [&](const OutlineNode* other) {
      while (!other->is_leaf() && other->first_word == pair.first_word) {
        const auto inner =
            std::ranges::find(other->children, pair.first_word, &OutlineNode::first_word);
        if (inner == other->children.end()) break;
        const bool is_larger = other->size() > pair.size();
        other = *inner;
        if (is_larger && other->node().kind == pair.node().kind && other->words == pair.words)
          return true;
      }
      return false;
    };
    return std::ranges::none_of(others, is_alike) && std::ranges::none_of(others, holds_it) &&
           std::ranges::count(others, pair.first_word, &OutlineNode::first_word) > 0;
  }

  // Takes the brackets that only one list has out of it. Returns whether there were any.
  bool Unwrap(OutlineNodes& before, OutlineNodes& after, const Place& place) {
    std::vector<Hunk> pairs;
    ByteOffset old_at = 0;
    ByteOffset new_at = 0;
    const auto match_up_to = [&](ByteOffset end) {
      for (; old_at < end; ++old_at, ++new_at)
        pairs.push_back({{old_at, old_at + 1}, {new_at, new_at + 1}});
    };
    for (const Hunk& hunk : Mismatches(before, after)) {
      match_up_to(hunk.before.begin);
      pairs.push_back(hunk);
      old_at = hunk.before.end;
      new_at = hunk.after.end;
    }
    match_up_to(before.size());
    std::array<OutlineNodes, 2> unwrapped;
    bool has_any = false;
    for (const Hunk& hunk : pairs) {
      for (const bool is_added : {false, true}) {
        const OutlineNodes& nodes = is_added ? after : before;
        const Span own = is_added ? hunk.after : hunk.before;
        const Run others = is_added ? Within(before, hunk.before) : Within(after, hunk.after);
        OutlineNodes& into = unwrapped[static_cast<size_t>(is_added)];
        for (size_t at = own.begin; at < own.end; ++at) {
          if (!Wraps(*nodes[at], others)) {
            into.push_back(nodes[at]);
            continue;
          }
          has_any = true;
          NoteBrackets(is_added, nodes, at, place);
          std::ranges::copy(nodes[at]->Inside(), std::back_inserter(into));
        }
      }
    }
    before = std::move(unwrapped[0]);
    after = std::move(unwrapped[1]);
    return has_any;
  }

  // Whether the side that lacks something has code on both sides of its place, in one line.
  static bool IsWithinLine(const OutlineNodes& nodes, size_t at, const Place& place) {
    const size_t brackets = place.level > 0 ? 1 : 0;
    return at > brackets && at + brackets < nodes.size() && !IsFirstOnLine(*nodes[at]);
  }

  void NoteAlone(bool is_added, const OutlineNodes& nodes, Span span, const Place& place,
                 bool is_within_line = false) {
    const std::string verb = is_added ? "adds " : "drops ";
    const Run run = Within(nodes, span);
    if (run.size() > 1 &&
        std::ranges::all_of(run, [](const OutlineNode* one) { return one->IsSign(); })) {
      for (ByteOffset at = span.begin; at < span.end; ++at)
        NoteAlone(is_added, nodes, {at, at + 1}, place, is_within_line);
      return;
    }
    const OutlineNode& first = *run[0];
    const OutlineNode& before = is_added ? *place.before : first;
    const OutlineNode& after = is_added ? first : *place.after;
    const std::string head = verb + NamesOf(run);
    const bool is_last = span.end == nodes.size();
    const bool closes = span.end + 1 == nodes.size() && nodes.back()->IsSign() && place.level > 0;
    if (run.size() == 1 && first.IsSign(";") && is_within_line && !has_grammar_)
      return Add(Sort::kOther, head + " within a line", place.In(), before, after);
    // A grammar may hide them, and then several are one token.
    if (run.size() == 1 && first.is_leaf() &&
        first.text().find_first_not_of("; \t\r\n") == std::string_view::npos)
      return Add(Sort::kSeparator, verb + "`;`", place.In(), before, after);
    if (run.size() == 1 && first.IsSign(",") && (closes || is_last)) {
      // After another comma or an opener, it makes an empty item.
      const bool follows_item = span.begin > 1 && !nodes[span.begin - 1]->IsSign(",");
      if (follows_item && closes)
        return Add(Sort::kSeparator, head + " before", " " + nodes.back()->Name() + place.In(),
                   before, after);
      if (is_last) return Add(Sort::kSeparator, head + " at the end", place.In(), before, after);
    }
    // A list may end at another sign, as the patterns of a case do at its arrow.
    if (run.size() == 1 && first.IsSign(",") && !is_last && !closes && span.begin > 0 &&
        !nodes[span.begin - 1]->IsSign() && nodes[span.end]->IsSign() &&
        nodes[span.end]->text().size() > 1)
      return Add(Sort::kSeparator, head + " before " + nodes[span.end]->Name(), place.In(), before,
                 after);
    // As when an empty block gets `pass`.
    if (is_added && closes && nodes.size() == 3 && run.size() == 1 && nodes[0]->IsSign() &&
        first.words != 0 && std::ranges::all_of(first.text(), IsLetter))
      return Add(
          Sort::kBrackets,
          fmt::format("fills an empty `{}` with `{}`", place.after->Brackets(), first.text()),
          place.In(), before, after);
    const bool follows_sign = span.begin > 0 && nodes[span.begin - 1]->IsKeywordOrSign();
    Add(is_added && run.size() == 1 && first.IsSign() ? Sort::kSigns : Sort::kOther, head,
        (follows_sign ? " after " + nodes[span.begin - 1]->Name() : "") + place.In(), before,
        after);
  }

  void NoteUnpaired(const OutlineNodes& before, const OutlineNodes& after, Hunk hunk,
                    const Place& place) {
    // A separator comes and goes by itself, whatever happens beside it.
    for (const bool is_added : {false, true}) {
      Span& span = is_added ? hunk.after : hunk.before;
      const OutlineNodes& nodes = is_added ? after : before;
      if (span.size() < 2 ||
          !(nodes[span.end - 1]->IsSign(",") || nodes[span.end - 1]->IsSign(";")) ||
          span.end + 1 != nodes.size())
        continue;
      --span.end;
      NoteAlone(is_added, nodes, {span.end, span.end + 1}, place);
    }
    const Run old_run = Within(before, hunk.before);
    const Run new_run = Within(after, hunk.after);
    if (old_run.empty() && new_run.empty()) return;
    if (old_run.empty())
      return NoteAlone(true, after, hunk.after, place,
                       IsWithinLine(before, hunk.before.end, place));
    if (new_run.empty())
      return NoteAlone(false, before, hunk.before, place,
                       IsWithinLine(after, hunk.after.end, place));
    Add(Sort::kOther, fmt::format("replaces {} with {}", NamesOf(old_run), NamesOf(new_run)),
        place.In(), *old_run[0], *new_run[0]);
  }

  void Nodes(const OutlineNode& before, const OutlineNode& after, Place place) {
    if (before.hash == after.hash) return;
    const bool is_same_kind = before.node().kind == after.node().kind;
    if (before.is_leaf() && after.is_leaf() && is_same_kind && !before.IsKeywordOrSign()) {
      const auto [verb, sort] = CompareLiterals(before.text(), after.text());
      return Add(sort, fmt::format("{} {}", verb, before.Name()), "", before, after);
    }
    if (!is_same_kind || before.is_leaf() || after.is_leaf())
      Add(Sort::kOther, fmt::format("turns {} into {}", before.Name(), after.Name()), place.In(),
          before, after);
    if (before.is_leaf() || after.is_leaf()) return;
    if (place.level == kMostLevels)
      return Add(Sort::kOther, "changes " + before.Name(), "", before, after);
    Lists(before.children, after.children,
          {&before, &after, place.level + 1, std::move(place.leader)});
  }

  void Lists(OutlineNodes before, OutlineNodes after, Place place) {
    before = Reordered(before, after, place);
    for (int round = 0; round < kMostRoundsOfUnwrapping && Unwrap(before, after, place); ++round) {
    }
    ByteOffset old_at = 0;
    ByteOffset new_at = 0;
    const auto pair = [&] {
      if (const OutlineNode& one = *after[new_at];
          place.level == 0 && !has_grammar_ && StartsLine(one))
        place.leader = one.IsKeywordOrSign() ? one.Name() : "";
      Nodes(*before[old_at++], *after[new_at++], place);
    };
    for (const Hunk& hunk : Mismatches(before, after)) {
      while (old_at < hunk.before.begin) pair();
      for (ByteOffset next = old_at; next < hunk.before.end; ++next) {
        const Run rest = Within(after, {new_at, hunk.after.end});
        const auto partner = std::ranges::find_if(rest, [&](const OutlineNode* one) {
          return one->node().kind == before[next]->node().kind && !one->IsKeywordOrSign();
        });
        if (partner == rest.end()) continue;
        const auto partner_at = static_cast<ByteOffset>(new_at + (partner - rest.begin()));
        NoteUnpaired(before, after, {{old_at, next}, {new_at, partner_at}}, place);
        old_at = next;
        new_at = partner_at;
        pair();
      }
      NoteUnpaired(before, after, {{old_at, hunk.before.end}, {new_at, hunk.after.end}}, place);
      old_at = hunk.before.end;
      new_at = hunk.after.end;
    }
    while (old_at < before.size()) pair();
  }

  const bool has_grammar_;
  std::vector<Difference> found_;
};

bool Allows(std::string_view rule, const Difference& difference) {
  if (!rule.ends_with(kAnyPlace)) return rule == difference.text;
  rule.remove_suffix(kAnyPlace.size() - 1);
  // Or else "drops `;` ..." would cover what is dropped with it.
  return rule.size() > difference.head.size() && (difference.text + " ").starts_with(rule);
}

}  // namespace

std::vector<Difference> DifferencesBetween(const Tree& input, const Tree& output,
                                           const Rewrites& rewrites) {
  // A lexer's tree is grouped by lines.
  const bool has_grammar = std::ranges::none_of(input.nodes(), &Node::layout);
  std::vector<Difference> all =
      OutlineComparison(has_grammar)
          .Of(Outline(input, rewrites).root(), Outline(output, rewrites).root());
  std::erase_if(all, [&](const Difference& one) {
    return std::ranges::any_of(rewrites.allow,
                               [&](const std::string& rule) { return Allows(rule, one); });
  });
  return all;
}

std::string RuleForHead(const std::string& head) { return head + std::string(kAnyPlace); }

}  // namespace fuzzd
