#include "tests/planted/tokens.h"

#include <array>
#include <cctype>

namespace planted {
namespace {

using Kind = Token::Kind;

constexpr std::string_view kBom = "\xEF\xBB\xBF";
constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::array<std::string_view, 22> kOperators = {
    "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==",
    "!=",  "&&",  "||",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="};

bool IsWordByte(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; }

size_t QuotedLength(std::string_view rest) {
  for (size_t at = 1; at < rest.size() && rest[at] != '\n'; ++at) {
    if (rest[at] == rest[0]) return at + 1;
    if (rest[at] == '\\') ++at;
  }
  throw Rejection("a string is not closed");
}

Token Next(std::string_view rest) {
  const auto take = [&](Kind kind, size_t length) {
    return Token{kind, std::string(rest.substr(0, length))};
  };
  if (rest.starts_with("//")) {
    return take(Kind::kLineComment, rest.find_last_not_of(kBlanks, rest.find('\n')) + 1);
  }
  if (rest.starts_with("/*")) {
    const size_t end = rest.find("*/", 2);
    if (end == std::string_view::npos) throw Rejection("a comment is not closed");
    return take(Kind::kBlockComment, end + 2);
  }
  if (rest[0] == '"' || rest[0] == '\'') return take(Kind::kWord, QuotedLength(rest));
  if (rest[0] == '#') throw Rejection("there is no preprocessor");
  size_t length = 0;
  while (length < rest.size() && IsWordByte(rest[length])) ++length;
  if (length > 0) return take(Kind::kWord, length);
  for (const std::string_view spelling : kOperators) {
    if (rest.starts_with(spelling)) return take(Kind::kPunctuation, spelling.size());
  }
  return take(Kind::kPunctuation, 1);
}

void CheckBrackets(const Tokens& tokens) {
  constexpr std::string_view kOpeners = "([{";
  constexpr std::string_view kClosers = ")]}";
  std::string expected;
  for (const Token& token : tokens) {
    const char c = token.text[0];
    if (const size_t pair = kOpeners.find(c); pair != std::string_view::npos) {
      expected += kClosers[pair];
    } else if (kClosers.find(c) != std::string_view::npos) {
      if (!expected.ends_with(c)) throw Rejection("a bracket closes nothing");
      expected.pop_back();
    }
  }
  if (!expected.empty()) throw Rejection("a bracket is not closed");
}

}  // namespace

Tokens Tokenize(std::string_view source) {
  Tokens tokens;
  size_t end = source.starts_with(kBom) ? kBom.size() : 0;
  for (size_t begin = source.find_first_not_of(kBlanks, end); begin != std::string_view::npos;
       begin = source.find_first_not_of(kBlanks, end)) {
    tokens.push_back(Next(source.substr(begin)));
    tokens.back().after_tab = begin > 0 && source[begin - 1] == '\t';
    end = begin + tokens.back().text.size();
  }
  CheckBrackets(tokens);
  return tokens;
}

}  // namespace planted
