#include "generators/base/regex.h"

#include <re2/re2.h>

#include <array>

#include "generators/base/error.h"

namespace fuzzd {

Regex::Regex(const std::string& source) {
  if (source.empty()) return;
  RE2::Options options(RE2::Latin1);  // Targets print bytes, not always UTF-8.
  options.set_log_errors(false);
  regex_ = std::make_shared<RE2>(source, options);
  if (!regex_->ok()) Fail("not a regular expression: {}", regex_->error());
}

bool Regex::Finds(std::string_view text) const {
  return regex_ && RE2::PartialMatch(text, *regex_);
}

int Regex::groups() const { return regex_ ? regex_->NumberOfCapturingGroups() : 0; }

Strings Regex::Groups(std::string_view text) const {
  std::vector<re2::StringPiece> match(groups() + 1);
  if (!regex_ || !regex_->Match(text, 0, text.size(), RE2::UNANCHORED, match.data(), groups() + 1))
    return {};
  Strings all;
  for (size_t i = 1; i < match.size(); ++i) all.emplace_back(match[i].begin(), match[i].end());
  return all;
}

Strings Regex::Captures(std::string_view text) const {
  Strings captures;
  if (groups() == 0) return captures;
  std::array<re2::StringPiece, 2> match;
  for (size_t at = 0; at <= text.size() && regex_->Match(text, at, text.size(), RE2::UNANCHORED,
                                                         match.data(), match.size());) {
    captures.emplace_back(match[1].begin(), match[1].end());
    at = match[0].end() - text.data() + (match[0].empty() ? 1 : 0);
  }
  return captures;
}

std::string Regex::Replace(std::string text, std::string_view with) const {
  if (regex_) RE2::GlobalReplace(&text, *regex_, with);
  return text;
}

}  // namespace fuzzd
