// What a probe does to one gap: put comments in it, or vary its whitespace.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "generators/base/names.h"
#include "generators/syntax/profile.h"
#include "generators/syntax/selector.h"

namespace fuzzd {

enum class Form : uint8_t { kBlock, kMultiLine, kLine };
enum class Place : uint8_t { kTrailing, kLeading, kOwnLine };

struct CommentKind {
  std::string name;
  Form form = Form::kBlock;
  Place place = Place::kTrailing;
  size_t filler = 0;          // Bytes of prose after the marker.
  std::string directive;      // Its text, in place of a marker.
  bool switches_off = false;  // It stops formatting for all that follows.
};

// A comment that a target obeys.
struct Directive {
  // What it has the target leave as written: the next statement, or the line that it ends.
  enum class Keeps : uint8_t { kUnknown, kNext, kLine };

  std::string name;
  std::string text;
  bool switches_off = false;
  std::string on;  // The comment that ends what it has switched off.
  Keeps keeps = Keeps::kUnknown;
  bool is_code = false;  // Such as an attribute, and so no comment.
  Selector not_before;   // Statements that it does not hold for.
};
inline constexpr std::array kKeepsNames = {"unknown", "next", "line"};
constexpr EnumNames NamesOf(Directive::Keeps /*any*/) { return {"thing to keep", kKeepsNames}; }

enum class Variation : uint8_t {
  kNone,
  kStretch,
  kTab,
  kIndent,
  kTrailing,
  kBlank,
  kJoin,
  kCrlf,
  kBom,
  kFinalNewline,
};

inline constexpr std::array kVariationNames = {
    "", "stretch", "tab", "indent", "trailing", "blank", "join", "crlf", "bom", "final-newline"};
constexpr EnumNames NamesOf(Variation /*any*/) { return {"variation", kVariationNames}; }
// kNone for a name that is unknown.
Variation FindVariation(std::string_view name);

inline bool CoversWholeFile(Variation variation) { return variation >= Variation::kCrlf; }

struct Recipe {
  std::string name;
  std::vector<CommentKind> comments;
  Variation variation = Variation::kNone;

  bool MayBePacked() const;
};

// The recipes that exist for one language and target, by the names that labels use: "block",
// "blockx2", "block+line", "ws:stretch". Thread-safe; recipes live as long as the book.
class RecipeBook {
 public:
  RecipeBook(const CommentSyntax& syntax, const std::vector<Directive>& directives);

  const std::vector<CommentKind>& kinds() const { return kinds_; }
  // Null if the name means nothing here, as "block" in a language without block comments.
  const Recipe* Find(const std::string& name) const;
  const Recipe& Of(Variation variation) const;

 private:
  bool AddComments(std::string_view part, Recipe& recipe) const;

  std::vector<CommentKind> kinds_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Recipe> recipes_;
};

}  // namespace fuzzd
