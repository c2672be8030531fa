#include "generators/random/productions.h"

#include <re2/re2.h>

#include <nlohmann/json.hpp>

#include "generators/base/error.h"

namespace fuzzd {
namespace {

using Json = nlohmann::json;
using Type = Rule::Type;

constexpr int kMaxDepth = 200;

// Many rules spell a line's end, or a keyword in any case, as a regular expression.
Rule OfPattern(const std::string& pattern) {
  const RE2 regex(pattern, RE2::Quiet);
  std::string least;
  std::string most;
  if (!regex.ok()) return {Type::kUnknown};
  if (RE2::FullMatch("\n", regex) && !RE2::FullMatch("a", regex)) return {Type::kText, "\n"};
  const bool is_word = regex.PossibleMatchRange(&least, &most, 32) && most.size() > 1 &&
                       most.size() == least.size() && RE2::FullMatch(most, regex);
  return is_word ? Rule{Type::kText, most} : Rule{Type::kUnknown};
}

class Reader {
 public:
  explicit Reader(const Json& grammar) {
    for (const char* key : {"supertypes", "inline"}) {
      for (const Json& name : grammar.value(key, Json::array()))
        hidden_.insert(name.get<std::string>());
    }
  }

  Rule Read(const Json& json, int depth = 0) const {
    if (depth > kMaxDepth) Fail("grammar.json: a rule is nested more than {} deep", kMaxDepth);
    const std::string type = json.at("type");
    if (type == "BLANK") return {};
    if (type == "STRING") return {Type::kText, json.at("value")};
    if (type == "PATTERN") return OfPattern(json.at("value"));
    if (type == "SYMBOL") return OfSymbol(json.at("name"));
    if (type == "SEQ" || type == "CHOICE") {
      Rule rule{type == "SEQ" ? Type::kSequence : Type::kChoice};
      for (const Json& member : json.at("members")) rule.members.push_back(Read(member, depth + 1));
      return rule;
    }
    Rule content = Read(json.at("content"), depth + 1);
    if (type == "REPEAT1") return {Type::kRepeat, "", {content}};
    if (type == "REPEAT") return {Type::kChoice, "", {{Type::kRepeat, "", {content}}, {}}};
    if (type == "TOKEN") return {Type::kToken, "", {content}};
    if (type == "IMMEDIATE_TOKEN") return {Type::kTouchingToken, "", {content}};
    if (type != "ALIAS") return content;  // Precedences and fields say nothing about the text.
    if (content.type == Type::kNode) content = Rule(content.members[0]);
    if (json.at("named")) return {Type::kNode, json.at("value"), {content}};
    const Rule text{Type::kText, json.at("value")};
    return content.type == Type::kTouchingToken ? Rule{content.type, "", {text}} : text;
  }

  Rule OfSymbol(const std::string& name) const {
    Rule hidden{Type::kHidden, name};
    if (name.starts_with('_') || hidden_.contains(name)) return hidden;
    return {Type::kNode, name, {hidden}};
  }

 private:
  std::set<std::string> hidden_;
};

}  // namespace

Productions::Productions(std::string_view grammar_json) {
  if (grammar_json.empty()) return;
  try {
    const Json grammar = Json::parse(grammar_json);
    const Reader reader(grammar);
    Rule all{Type::kSequence};  // So that the root, which no rule names, is a node too.
    for (const auto& [name, rule] : grammar.at("rules").items()) {
      rules_.emplace(name, reader.Read(rule));
      all.members.push_back(reader.OfSymbol(name));
    }
    rules_.emplace("", std::move(all));
  } catch (const Json::exception& error) {
    Fail("this is no tree-sitter grammar.json: {}", error.what());
  }
  for (const auto& [name, rule] : rules_) Index(rule);
}

void Productions::Index(const Rule& rule) {
  if (rule.type == Type::kNode) {
    const Rule& content = rule.members[0];
    const Rule* body = content.type == Type::kHidden ? Find(content.text) : &content;
    std::vector<const Rule*>& bodies = nodes_[rule.text];
    if (body != nullptr && !Contains(bodies, body)) bodies.push_back(body);
  }
  for (const Rule& member : rule.members) Index(member);
}

const Rule* Productions::Find(std::string_view name) const {
  const auto found = rules_.find(name);
  return found == rules_.end() ? nullptr : &found->second;
}

// The kinds that the rule can be, as one node.
void Productions::AddAlternatives(const Rule& rule, Kinds& seen, Kinds& kinds) const {
  if (rule.type == Type::kNode) kinds.insert(rule.text);
  if (rule.type == Type::kChoice) {
    for (const Rule& member : rule.members) AddAlternatives(member, seen, kinds);
  }
  const Rule* other = rule.type == Type::kHidden ? Find(rule.text) : nullptr;
  if (other != nullptr && seen.insert(rule.text).second) AddAlternatives(*other, seen, kinds);
}

void Productions::AddSlots(const Rule& rule, Kinds& seen, std::vector<Kinds>& slots) const {
  Kinds visited;
  Kinds kinds;
  AddAlternatives(rule, visited, kinds);
  const auto covers = [&](const Kinds& slot) { return std::ranges::includes(slot, kinds); };
  if (!kinds.empty() && std::ranges::none_of(slots, covers)) slots.push_back(std::move(kinds));
  if (rule.type == Type::kNode) return;
  for (const Rule& member : rule.members) AddSlots(member, seen, slots);
  const Rule* other = rule.type == Type::kHidden ? Find(rule.text) : nullptr;
  if (other != nullptr && seen.insert(rule.text).second) AddSlots(*other, seen, slots);
}

std::vector<Productions::Kinds> Productions::SlotsUnder(std::string_view parent) const {
  std::vector<Kinds> slots;
  Kinds seen;
  if (const auto bodies = nodes_.find(parent); bodies != nodes_.end()) {
    for (const Rule* body : bodies->second) AddSlots(*body, seen, slots);
  }
  return slots;
}

}  // namespace fuzzd
