// A regular expression in RE2 syntax that can be copied, and that matches nothing when empty.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "generators/base/text.h"

namespace re2 {
class RE2;
}  // namespace re2

namespace fuzzd {

class Regex {
 public:
  Regex() = default;
  explicit Regex(const std::string& source);

  bool empty() const { return regex_ == nullptr; }
  int groups() const;
  bool Finds(std::string_view text) const;
  // Every group of the first match; none if there is no match.
  Strings Groups(std::string_view text) const;
  // The first group of every match.
  Strings Captures(std::string_view text) const;
  // `with` may name groups as \1.
  std::string Replace(std::string text, std::string_view with) const;

 private:
  std::shared_ptr<const re2::RE2> regex_;
};

}  // namespace fuzzd
