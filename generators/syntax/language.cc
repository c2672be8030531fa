#include "generators/syntax/language.h"

#include <utility>

#include "generators/base/error.h"

namespace fuzzd {

Language::Language(Profile profile, const TSLanguage* grammar) : profile_(std::move(profile)) {
  if (grammar != nullptr) grammar_.emplace(grammar, profile_);
  if (profile_.lexer) lexer_.emplace(*profile_.lexer, profile_);
  if (const Strings& samples = profile_.shrink.samples; !samples.empty())
    allows_tabs_ = TryParse(ReplaceAll(samples[0], " ", "\t")).has_value();
}

Tree Language::Parse(std::string_view text, const Tree* like) const {
  if (grammar_) return grammar_->Parse(text, like);
  if (lexer_) return lexer_->Scan(text);
  Fail("the language {} has neither a grammar nor a lexer", name());
}

std::optional<Tree> Language::TryParse(std::string_view text, const Tree* like) const {
  if (grammar_) return grammar_->TryParse(text, like);
  Tree tree = Parse(text);
  return tree.errors() == 0 ? std::optional(std::move(tree)) : std::nullopt;
}

Tree Language::Scan(std::string_view text, const Tree* like) const {
  return lexer_ ? lexer_->Scan(text) : Parse(text, like);
}

bool Language::ScanDecidesMeaning() const {
  return !grammar_ || !profile_.lexer || profile_.lexer->decides_meaning;
}

}  // namespace fuzzd
