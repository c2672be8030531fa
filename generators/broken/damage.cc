#include "generators/broken/damage.h"

#include <algorithm>
#include <array>

#include "generators/base/hash.h"

namespace fuzzd {
namespace {

using namespace std::string_view_literals;  // NOLINT(google-build-using-namespace)

constexpr size_t kPlacesPerByte = 6;
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kStrayBytes = {{
    {"byte-00", "\0"sv},
    {"byte-ff", "\xFF"},
    {"byte-c3", "\xC3"},  // Half a character.
    {"byte-cr", "\r"},
    {"byte-bom", kBom},
    {"byte-backslash", "\\"},
    {"byte-quote", "\""},
    {"byte-snowman", "☃"},
}};

void AddBracketDamage(const Tree& tree, NodeId token, std::vector<Damage>& all) {
  constexpr std::string_view kBrackets = "([{)]}";
  const std::string_view text = tree.Text(token);
  const size_t bracket = text.size() == 1 ? kBrackets.find(text) : std::string_view::npos;
  if (bracket == std::string_view::npos) return;
  const Span span = tree[token].span;
  all.push_back({"drop-bracket", {span, ""}});
  all.push_back({"extra-bracket", {{span.begin, span.begin}, std::string(text)}});
  all.push_back({"wrong-bracket", {span, {kBrackets[bracket / 3 * 3 + (bracket + 1) % 3]}}});
}

// For a literal or a comment that has a closer.
void AddUnterminated(std::string_view text, Span span, std::vector<Damage>& all) {
  if (span.size() < 2 || !HasText("\"'`/])}", text.substr(span.end - 1, 1))) return;
  all.push_back({"unterminated", {{span.end - 1, span.end}, ""}});
  all.push_back({"cut-inside", {SpanOf(span.begin + (span.size() + 1) / 2, text.size()), ""}});
}

}  // namespace

std::vector<Damage> ListDamage(const Tree& tree) {
  const std::string_view text = tree.text();
  const uint64_t salt = Hash64(text);
  std::vector<Damage> all;
  for (const NodeId token : tree.tokens()) {
    if (token != tree.tokens().back())
      all.push_back({"cut", {SpanOf(tree[token].span.end, text.size()), ""}});
    AddBracketDamage(tree, token, all);
    if (tree[token].named) AddUnterminated(text, tree[token].span, all);
  }
  for (const Span comment : tree.comments()) AddUnterminated(text, comment, all);
  if (HasNewline(Trim(text)))
    all.push_back(
        {"one-line", {SpanOf(0, text.size()), ReplaceAll(ReplaceAll(text, "\r", ""), "\n", " ")}});
  for (const auto& [kind, bytes] : kStrayBytes) {
    for (size_t place = 0; place < kPlacesPerByte; ++place) {
      const size_t at = Mix(Hash64(kind, salt), place) % (text.size() + 1);
      all.push_back({kind, {SpanOf(at, at), std::string(bytes)}});
    }
  }
  const auto key = [&](const Damage& damage) {
    return Mix(Hash64(damage.kind, salt), damage.edit.span.begin);
  };
  std::ranges::sort(all, {}, key);
  all.erase(std::ranges::unique(all, {}, key).begin(), all.end());
  return all;
}

}  // namespace fuzzd
