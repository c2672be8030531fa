#include "generators/syntax/legality.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <tree_sitter/api.h>

#include <algorithm>
#include <array>
#include <span>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "generators/base/long_work.h"
#include "generators/base/names.h"
#include "generators/base/regex.h"
#include "generators/syntax/raw_parse.h"

namespace fuzzd {
namespace {

enum class Test : uint8_t { kEq, kMatch, kAnyOf, kMarked, kInside, kAmong, kSpell };
constexpr std::array kTestNames = {"eq?",     "match?", "any-of?", "marked?",
                                   "inside?", "among?", "spell!"};
constexpr EnumNames NamesOf(Test /*any*/) { return {"predicate", kTestNames}; }

struct Predicate {
  Test test = Test::kEq;
  bool negated = false;
  std::vector<uint32_t> captures;
  Strings words;
  std::vector<Strings> names;  // Each word as a list of kinds and capture names.
  Regex pattern;
};

struct Match {
  uint32_t pattern = 0;
  std::vector<TSQueryCapture> captures;
};

Predicate ReadPredicate(const TSQuery* query, std::span<const TSQueryPredicateStep> steps) {
  Predicate predicate;
  for (const TSQueryPredicateStep& step : steps) {
    uint32_t length = 0;
    if (step.type == TSQueryPredicateStepTypeCapture) {
      predicate.captures.push_back(step.value_id);
    } else {
      const char* word = ts_query_string_value_for_id(query, step.value_id, &length);
      predicate.words.emplace_back(word, length);
    }
  }
  const std::string name = predicate.words.front();
  predicate.words.erase(predicate.words.begin());
  predicate.negated = name.starts_with("not-");
  predicate.test = ParseName<Test>(name.substr(predicate.negated ? 4 : 0));
  const size_t wanted = predicate.test == Test::kEq && predicate.words.empty() ? 2 : 1;
  if (predicate.captures.size() != wanted || (wanted == 1 && predicate.words.empty()))
    Fail("#{} needs a capture, and then what to compare it with", name);
  if (predicate.test == Test::kMatch) predicate.pattern = Regex(predicate.words[0]);
  for (const std::string& word : predicate.words)
    predicate.names.push_back(Split(ReplaceAll(word, "\n", " "), ' '));
  return predicate;
}

// As FILE:LINE. Rules from several files are parted by markers, ";#line LINE FILE", which give the
// place of the line below them.
std::string PlaceOf(std::string_view rules, size_t offset, const std::string& origin) {
  static const Regex kLastMarker(R"((?ms).*^;#line (\d{1,9}) ([^\n]*)\n(.*))");
  const Strings marker = kLastMarker.Groups(rules.substr(0, offset));
  if (marker.empty()) return fmt::format("{}:{}", origin, LineNumber(rules, offset));
  return fmt::format("{}:{}", marker[1],
                     std::stoi(marker[0]) + std::ranges::count(marker[2], '\n'));
}

}  // namespace

struct Legality::Rules {
  const TSLanguage* language = nullptr;
  std::unique_ptr<TSQuery, decltype(&ts_query_delete)> query{nullptr, ts_query_delete};
  Strings captures;
  std::vector<std::vector<Predicate>> predicates;  // Of each pattern.
};

// The rules' matches in one tree. A rule sees the captures of the rules above it.
class Legality::Reading {
 public:
  Reading(const Rules& rules, const Tree& tree)
      : rules_(rules), text_(tree.text()), raw_(tree.reusable_) {
    // A large tree does not keep the one that it was made of.
    if (!raw_) raw_ = ParseRaw(rules.language, std::string(text_) + "\n", nullptr, true);
    thread_local const std::unique_ptr<TSQueryCursor, decltype(&ts_query_cursor_delete)> kCursor(
        ts_query_cursor_new(), ts_query_cursor_delete);
    ts_query_cursor_exec(kCursor.get(), rules.query.get(), ts_tree_root_node(raw_.get()));
    std::vector<Match> matches;
    for (TSQueryMatch match; ts_query_cursor_next_match(kCursor.get(), &match);) {
      work_.Check();
      matches.push_back(
          {match.pattern_index, {match.captures, match.captures + match.capture_count}});
    }
    std::ranges::stable_sort(matches, {}, &Match::pattern);
    for (const Match& match : matches) {
      work_.Check();
      const auto holds = [&](const Predicate& predicate) { return Holds(predicate, match); };
      if (std::ranges::all_of(rules.predicates[match.pattern], holds)) Mark(match);
    }
  }

  Ruling Result() && {
    Ruling ruling{std::move(objections_)};
    ruling.is_incomplete = marked_.contains("incomplete");
    for (const TSNode node : marked_["fresh"]) ruling.fresh.push_back(SpanOfNode(node));
    for (const auto& [key, node] : once_) ruling.once.push_back(Hash64(key.second, key.first));
    return ruling;
  }

  Edits Respellings() {
    Edits edits = spelled_;
    std::vector<TSNode> fresh = marked_["fresh"];
    std::ranges::sort(fresh, {}, ts_node_start_byte);
    fresh.erase(std::ranges::unique(fresh, ts_node_eq).begin(), fresh.end());
    absl::flat_hash_set<std::string> taken;
    for (const TSNode node : fresh) {
      std::string name(Text(node));
      for (int number = 2; !taken.insert(name).second; ++number)
        name = fmt::format("{}{}", Text(node), number);
      if (name != Text(node)) edits.push_back({SpanOfNode(node), name});
    }
    SortEdits(edits);
    edits.erase(std::ranges::unique(edits, {}, &Edit::span).begin(), edits.end());
    return edits;
  }

 private:
  Span SpanOfNode(TSNode node) const {
    // The parser may have seen one more newline than the text has.
    return SpanOf(std::min<size_t>(ts_node_start_byte(node), text_.size()),
                  std::min<size_t>(ts_node_end_byte(node), text_.size()));
  }
  std::string_view Text(TSNode node) const { return SpanOfNode(node).In(text_); }

  template <typename Visit>
  bool AnyMarked(const Strings& names, Visit visit) const {
    return std::ranges::any_of(names, [&](const std::string& name) {
      const auto nodes = marked_.find(name);
      return nodes != marked_.end() && std::ranges::any_of(nodes->second, visit);
    });
  }

  bool IsNamed(TSNode node, const Strings& names) const {
    return Contains(names, std::string_view(ts_node_type(node))) ||
           AnyMarked(names, [&](TSNode other) { return ts_node_eq(node, other); });
  }

  bool IsInside(TSNode node, const Predicate& predicate) const {
    for (node = ts_node_parent(node); !ts_node_is_null(node); node = ts_node_parent(node)) {
      if (IsNamed(node, predicate.names[0])) return true;
      if (predicate.names.size() > 1 && IsNamed(node, predicate.names[1])) return false;
    }
    return false;
  }

  bool Passes(const Predicate& predicate, TSNode node, const Match& match) const {
    switch (predicate.test) {
      case Test::kEq:
      case Test::kAnyOf:
        return Contains(predicate.words, Text(node)) ||
               std::ranges::any_of(match.captures, [&](const TSQueryCapture& other) {
                 return predicate.words.empty() && other.index == predicate.captures[1] &&
                        Text(other.node) == Text(node);
               });
      case Test::kMatch:
        return predicate.pattern.Finds(Text(node));
      case Test::kMarked:
        return IsNamed(node, predicate.names[0]);
      case Test::kInside:
        return IsInside(node, predicate);
      case Test::kAmong:
        return AnyMarked(predicate.names[0], [&](TSNode other) {
          return !ts_node_eq(node, other) && Text(other) == Text(node);
        });
      case Test::kSpell:
        return true;
    }
    return true;
  }

  bool Holds(const Predicate& predicate, const Match& match) const {
    return std::ranges::all_of(match.captures, [&](const TSQueryCapture& capture) {
      return capture.index != predicate.captures[0] ||
             Passes(predicate, capture.node, match) != predicate.negated;
    });
  }

  void Mark(const Match& match) {
    for (const auto& [node, index] : match.captures) {
      const std::string& name = rules_.captures[index];
      marked_[name].push_back(node);
      if (name == "illegal") objections_.push_back(match.pattern);
      if (name == "once") {
        const TSNode first = once_.try_emplace({match.pattern, Text(node)}, node).first->second;
        if (!ts_node_eq(first, node)) objections_.push_back(match.pattern);
      }
      for (const Predicate& predicate : rules_.predicates[match.pattern]) {
        const Strings& words = predicate.words;
        if (predicate.test != Test::kSpell || predicate.captures[0] != index ||
            Contains(words, Text(node)))
          continue;
        spelled_.push_back({SpanOfNode(node), words[Hash64(Text(node)) % words.size()]});
      }
    }
  }

  const Rules& rules_;
  const std::string_view text_;
  std::shared_ptr<TSTree> raw_;
  const LongWork work_;
  absl::flat_hash_map<std::string, std::vector<TSNode>> marked_;
  absl::flat_hash_map<std::pair<uint32_t, std::string_view>, TSNode> once_;
  std::vector<uint32_t> objections_;
  Edits spelled_;
};

Legality::Legality(const Grammar& grammar, std::string_view rules, const std::string& origin) {
  if (rules.starts_with(kBom)) rules.remove_prefix(kBom.size());
  if (Trim(rules).empty()) return;
  auto read = std::make_unique<Rules>();
  read->language = grammar.language();
  uint32_t offset = 0;
  TSQueryError error = TSQueryErrorNone;
  read->query.reset(ts_query_new(grammar.language(), rules.data(), rules.size(), &offset, &error));
  const TSQuery* query = read->query.get();
  if (query == nullptr) {
    constexpr std::array<const char*, 7> kCauses = {"",
                                                    "bad syntax",
                                                    "no such node kind",
                                                    "no such field",
                                                    "no such capture",
                                                    "the grammar has no such tree",
                                                    "the grammar is of another version"};
    Fail("{}: {}, at '{}'", PlaceOf(rules, offset, origin), kCauses.at(error),
         OneLine(FirstLine(rules.substr(offset)), 40));
  }
  for (uint32_t id = 0, length = 0; id < ts_query_capture_count(query); ++id) {
    const char* name = ts_query_capture_name_for_id(query, id, &length);
    read->captures.emplace_back(name, length);
  }
  for (uint32_t pattern = 0, count = 0; pattern < ts_query_pattern_count(query); ++pattern) {
    const TSQueryPredicateStep* steps = ts_query_predicates_for_pattern(query, pattern, &count);
    std::vector<Predicate>& predicates = read->predicates.emplace_back();
    try {
      for (uint32_t begin = 0, end = 0; end < count; ++end) {
        if (steps[end].type != TSQueryPredicateStepTypeDone) continue;
        predicates.push_back(ReadPredicate(query, {steps + begin, steps + end}));
        begin = end + 1;
      }
    } catch (const Error& cause) {
      Fail("{}: {}", PlaceOf(rules, ts_query_start_byte_for_pattern(query, pattern), origin),
           cause.what());
    }
  }
  rules_ = std::move(read);
}

Legality::~Legality() = default;

bool Legality::Allows(const Tree& tree) const {
  return tree.errors() == 0 && Objections(tree).empty();
}

std::vector<uint32_t> Legality::Objections(const Tree& tree) const { return Rule(tree).objections; }

Ruling Legality::Rule(const Tree& tree) const {
  return rules_ ? Reading(*rules_, tree).Result() : Ruling();
}

Edits Legality::Respell(const Tree& tree) const {
  return rules_ ? Reading(*rules_, tree).Respellings() : Edits();
}

}  // namespace fuzzd
