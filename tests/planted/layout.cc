#include "tests/planted/layout.h"

#include <algorithm>
#include <initializer_list>

namespace planted {
namespace {

bool IsOneOf(const Token& token, std::initializer_list<std::string_view> texts) {
  return std::ranges::find(texts, token.text) != texts.end();
}

bool Touch(const Token& left, const Token& right) {
  if (left.is_comment() || right.is_comment()) return false;
  return IsOneOf(left, {"(", "[", "->"}) || IsOneOf(right, {";", ",", ")", "]", "[", "->"}) ||
         (right.text == "(" && left.kind == Token::Kind::kWord);
}

bool BreaksLine(const Token& left, const Token& right, bool in_parentheses) {
  if (left.kind == Token::Kind::kLineComment) return true;
  if (in_parentheses || IsOneOf(right, {";", ",", "else"})) return false;
  return IsOneOf(left, {";", "{", "}"}) || right.text == "}";
}

}  // namespace

std::string LayOut(const Tokens& tokens, size_t indent) {
  std::string out;
  size_t braces = 0;
  size_t parentheses = 0;
  const Token* left = nullptr;
  for (const Token& token : tokens) {
    if (token.text == "}" && braces > 0) --braces;
    if (left != nullptr && BreaksLine(*left, token, parentheses > 0)) {
      out.append("\n").append(braces * indent, ' ');
    } else if (left != nullptr && !Touch(*left, token)) {
      out += ' ';
    }
    out += token.text;
    if (token.text == "{") ++braces;
    if (token.text == "(") ++parentheses;
    if (token.text == ")" && parentheses > 0) --parentheses;
    left = &token;
  }
  return out.empty() ? out : out + "\n";
}

}  // namespace planted
