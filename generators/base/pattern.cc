#include "generators/base/pattern.h"

#include <re2/re2.h>

#include "generators/base/error.h"

namespace fuzzd {

Pattern::Pattern(const std::string& source) {
  if (source.empty()) return;
  RE2::Options options(RE2::Latin1);  // Targets print bytes, not always UTF-8.
  options.set_log_errors(false);
  regex_ = std::make_shared<RE2>(source, options);
  if (!regex_->ok()) Fail("not a regular expression: {}", regex_->error());
}

bool Pattern::Finds(std::string_view text) const {
  return regex_ && RE2::PartialMatch(text, *regex_);
}

Strings Pattern::Captures(std::string_view text) const {
  Strings captures;
  re2::StringPiece rest(text);
  for (std::string group; regex_ && RE2::FindAndConsume(&rest, *regex_, &group);) {
    captures.push_back(group);
  }
  return captures;
}

std::string Pattern::Replace(std::string text, std::string_view with) const {
  if (regex_) RE2::GlobalReplace(&text, *regex_, with);
  return text;
}

}  // namespace fuzzd
