#include "generators/random/expander.h"

#include <algorithm>
#include <utility>

namespace fuzzd {
namespace {

using Type = Rule::Type;

constexpr double kShareFromRules = 0.6;
constexpr double kShareOfChildrenFromRules = 0.15;
constexpr int kMostSteps = 300;
constexpr int kTriesPerChoice = 3;
constexpr size_t kIndentWidth = 4;
constexpr std::string_view kIndent = "<indent>";
constexpr std::string_view kDedent = "<dedent>";

class Expander {
 public:
  Expander(const SeedPieces& seeds, const Productions& productions, Dice& dice)
      : seeds_(seeds),
        profile_(seeds.language().profile()),
        productions_(productions),
        dice_(dice) {}

  std::optional<std::string> Run(std::string_view kind) {
    const auto bodies = productions_.nodes().find(kind);
    const bool has_rule = bodies != productions_.nodes().end() && !bodies->second.empty();
    if (!Node(kind, has_rule ? dice_.OneOf(bodies->second) : nullptr, kShareFromRules))
      return std::nullopt;
    return std::move(text_);
  }

 private:
  // What parts the next token from the last.
  enum class Blank : uint8_t { kNothing, kSpace, kEndOfStatement, kLineBreak };
  struct Place {
    size_t size = 0;
    size_t level = 0;
    Blank blank = Blank::kNothing;
  };

  void Write(std::string_view text) {
    if (text.empty()) return;
    const auto starts_with_any = [&](std::string_view bytes) {
      return HasText(bytes, text.substr(0, 1));
    };
    if (text == kIndent) ++place_.level;
    if (text == kDedent && place_.level > 0) --place_.level;
    if (text == kIndent || text == kDedent || Trim(text).empty()) {
      place_.blank = Blank::kLineBreak;
      return;
    }
    if (place_.blank == Blank::kEndOfStatement)
      place_.blank = starts_with_any(";,){") ? Blank::kSpace : Blank::kLineBreak;
    if (!text_.empty() && place_.blank == Blank::kLineBreak) {
      text_.append("\n").append(kIndentWidth * place_.level, ' ');
    } else if (!text_.empty() && place_.blank == Blank::kSpace && !starts_with_any(",;)]") &&
               text_.back() != '(' && text_.back() != '[') {
      text_ += ' ';
    }
    text_ += Indented(text, Indentation(text_, text_.size()));
    place_.blank = within_token_ ? Blank::kNothing : Blank::kSpace;
  }

  // Leaves no trace if it fails.
  bool Try(const Rule& rule) {
    Place before = place_;
    before.size = text_.size();
    if (Expand(rule)) return true;
    place_ = before;
    text_.resize(before.size);
    return false;
  }

  bool Node(std::string_view kind, const Rule* body, double share_from_rules) {
    const std::vector<Piece>* pieces = seeds_.PiecesOf(kind);
    const bool is_whole = profile_.atomic.MatchesKind(kind) || profile_.no_gaps.MatchesKind(kind);
    const bool from_rules =
        body != nullptr && (pieces == nullptr || (!is_whole && dice_.Chance(share_from_rules)));
    if (!from_rules || !Try(*body)) {
      if (pieces == nullptr) return false;
      // A child is more often small. A whole node may be of any size.
      size_t pick = dice_.Below(pieces->size());
      if (!text_.empty() && (*pieces)[pick].tokens > 1) pick = dice_.Below(pick + 1);
      Write((*pieces)[pick].text);
    }
    if (profile_.statements.MatchesKind(kind))
      place_.blank = std::max(place_.blank, Blank::kEndOfStatement);
    return true;
  }

  bool Token(const Rule& rule) {
    if (rule.type == Type::kTouchingToken && place_.blank == Blank::kSpace)
      place_.blank = Blank::kNothing;
    const bool outer = std::exchange(within_token_, true);
    const bool written = Expand(rule.members[0]);
    within_token_ = outer;
    if (!outer) place_.blank = std::max(place_.blank, Blank::kSpace);
    return written;
  }

  bool Hidden(const std::string& name) {
    const auto& tokens = seeds_.vocabulary().tokens;
    if (const auto token = tokens.find(name); token != tokens.end()) {
      Write(token->second);
      return true;
    }
    // Most hidden external tokens have no text: they only tell the parser where it is.
    const Rule* rule = productions_.Find(name);
    return rule == nullptr ? name.starts_with('_') : Expand(*rule);
  }

  bool Expand(const Rule& rule) {
    if (++steps_ > kMostSteps) return false;
    switch (rule.type) {
      case Type::kSequence:
        return std::ranges::all_of(rule.members, [this](const Rule& one) { return Expand(one); });
      case Type::kChoice:
        for (int attempt = 0; attempt < kTriesPerChoice && !rule.members.empty(); ++attempt) {
          if (Try(dice_.OneOf(rule.members))) return true;
        }
        return false;
      case Type::kRepeat:
        if (!Expand(rule.members[0])) return false;
        while (dice_.Chance(0.4) && Try(rule.members[0])) {
        }
        return true;
      case Type::kText:
        Write(rule.text);
        return true;
      case Type::kUnknown:
        return false;
      case Type::kToken:
      case Type::kTouchingToken:
        return Token(rule);
      case Type::kHidden:
        return Hidden(rule.text);
      case Type::kNode:
        return Node(rule.text, rule.members.data(),
                    ClosesIndentation() ? 1 : kShareOfChildrenFromRules);
    }
    return false;
  }

  // The token that ends an indented block lies within the block's own rule.
  bool ClosesIndentation() const {
    return place_.blank == Blank::kLineBreak &&
           Indentation(text_, text_.size()).size() < kIndentWidth * place_.level;
  }

  const SeedPieces& seeds_;
  const Profile& profile_;
  const Productions& productions_;
  Dice& dice_;
  std::string text_;
  Place place_;
  bool within_token_ = false;
  int steps_ = 0;
};

}  // namespace

std::optional<std::string> WriteNode(const SeedPieces& seeds, const Productions& productions,
                                     std::string_view kind, Dice& dice) {
  return Expander(seeds, productions, dice).Run(kind);
}

}  // namespace fuzzd
