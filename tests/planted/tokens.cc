#include "tests/planted/tokens.h"

#include <array>
#include <cctype>

namespace planted {
namespace {

using Kind = Token::Kind;

constexpr std::string_view kBom = "\xEF\xBB\xBF";
constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::array<std::string_view, 23> kOperators = {
    "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=",
    "&&",  "||",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "::"};

bool IsIn(std::string_view set, char c) { return set.find(c) != std::string_view::npos; }
bool IsWordByte(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; }

size_t QuotedLength(std::string_view rest) {
  for (size_t at = 1; at < rest.size() && rest[at] != '\n'; ++at) {
    if (rest[at] == rest[0]) return at + 1;
    if (rest[at] == '\\') ++at;
  }
  throw Rejection("a string is not closed");
}

// A name, a number such as .5e+3, or a string with a prefix.
size_t WordLength(std::string_view rest) {
  const auto is_digit = [&](size_t at) {
    return at < rest.size() && std::isdigit(rest[at] & 0xFF) != 0;
  };
  const bool is_number = is_digit(rest[0] == '.' ? 1 : 0);
  const auto goes_on = [&](size_t at) {
    const bool is_sign = at > 0 && IsIn("+-", rest[at]) && IsIn("eEpP", rest[at - 1]);
    return IsWordByte(rest[at]) || (is_number && (IsIn(".'", rest[at]) || is_sign));
  };
  size_t length = 0;
  while (length < rest.size() && goes_on(length)) ++length;
  const bool is_quoted = length < rest.size() && IsIn("\"'", rest[length]);
  return length + (is_quoted ? QuotedLength(rest.substr(length)) : 0);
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
  if (rest[0] == '#') throw Rejection("there is no preprocessor");
  if (const size_t length = WordLength(rest); length > 0) return take(Kind::kWord, length);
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
    } else if (IsIn(kClosers, c)) {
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
