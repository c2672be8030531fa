// Which of a grammar's named node kinds some texts use.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "generators/syntax/language.h"

namespace fuzzd {

// It parses without the profile's rules, so comments and the insides of strings count too.
class KindCensus {
 public:
  // The language must have a grammar.
  explicit KindCensus(const Language& language);

  void Add(std::string_view text);
  size_t kinds() const { return kinds_; }
  Strings Unused() const { return {unused_.begin(), unused_.end()}; }

 private:
  const Profile bare_;
  const Grammar grammar_;
  std::set<std::string, std::less<>> unused_;
  size_t kinds_ = 0;
};

}  // namespace fuzzd
