// A profile together with its grammar or lexer. Immutable, and safe to share between threads.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "generators/syntax/grammar.h"
#include "generators/syntax/lexer.h"
#include "generators/syntax/profile.h"
#include "generators/syntax/tree.h"

namespace fuzzd {

class Language {
 public:
  // `grammar` is null for a lexer-only profile.
  Language(Profile profile, const TSLanguage* grammar);
  Language(const Language&) = delete;
  Language& operator=(const Language&) = delete;

  const Profile& profile() const { return profile_; }
  const std::string& name() const { return profile_.name; }
  const Grammar* grammar() const { return grammar_ ? &*grammar_ : nullptr; }
  // Whether a tab may stand for a space, as far as its first sample shows.
  bool allows_tabs() const { return allows_tabs_; }
  // The name under which a target is given a file of this language.
  std::string FileName() const { return "a" + profile_.extensions.front(); }

  // The richest tree there is. `like` is a tree of a similar text, to reparse incrementally.
  Tree Parse(std::string_view text, const Tree* like = nullptr) const;
  // The same, but empty for a text with an error, and quicker to say so.
  std::optional<Tree> TryParse(std::string_view text, const Tree* like = nullptr) const;
  // The cheapest tree whose digest proves two texts to be the same program.
  Tree Scan(std::string_view text, const Tree* like = nullptr) const;
  // Whether the normal form is made from Scan's tree. If not, it needs Parse's.
  bool ScanDecidesMeaning() const;

 private:
  Profile profile_;
  std::optional<Grammar> grammar_;
  std::optional<Lexer> lexer_;
  bool allows_tabs_ = true;
};

}  // namespace fuzzd
