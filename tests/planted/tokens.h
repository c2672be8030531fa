// The tokens of the planted formatter's language: C without a preprocessor.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace planted {

// The formatter declines its input, in an orderly way.
class Rejection : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Token {
  enum class Kind : uint8_t { kWord, kPunctuation, kBlockComment, kLineComment };

  Kind kind = Kind::kWord;
  std::string text;
  bool after_tab = false;

  bool is_comment() const { return kind == Kind::kBlockComment || kind == Kind::kLineComment; }
};

using Tokens = std::vector<Token>;

// Throws a Rejection unless every string, comment and bracket is closed.
Tokens Tokenize(std::string_view source);

}  // namespace planted
