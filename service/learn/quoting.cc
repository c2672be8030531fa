#include "service/learn/quoting.h"

#include <algorithm>
#include <map>

#include "generators/pieces/vocabulary.h"

namespace fuzzd {
namespace {

// It has no quotes, which some languages pair up within comments.
constexpr std::string_view kNonsense = "fzq  ) ]  ,fzw = )";
constexpr size_t kFilesToTry = 3;
constexpr size_t kLeastUses = 3;

constexpr std::array kLineOpeners = {"//", "#", "--", ";", "%", "!", "'", "\"", "\\", "⍝"};
constexpr std::array<std::pair<const char*, const char*>, 15> kBlockForms = {{{"/*", "*/"},
                                                                              {"{-", "-}"},
                                                                              {"(*", "*)"},
                                                                              {"<!--", "-->"},
                                                                              {"#|", "|#"},
                                                                              {"#=", "=#"},
                                                                              {"#[", "]#"},
                                                                              {"--[[", "]]"},
                                                                              {"<#", "#>"},
                                                                              {"/+", "+/"},
                                                                              {"/-", "-/"},
                                                                              {"%{", "%}"},
                                                                              {"(;", ";)"},
                                                                              {"(:", ":)"},
                                                                              {"{#", "#}"}}};
// One that starts with another comes before it.
constexpr std::array<std::pair<const char*, const char*>, 11> kStringForms = {{{R"(""")", R"(""")"},
                                                                               {"'''", "'''"},
                                                                               {"r\"(", ")\""},
                                                                               {"R\"(", ")\""},
                                                                               {"r#\"", "\"#"},
                                                                               {"[[", "]]"},
                                                                               {"{|", "|}"},
                                                                               {"''", "''"},
                                                                               {"\"", "\""},
                                                                               {"'", "'"},
                                                                               {"`", "`"}}};

// Places in files at which a form is tried.
class Holes {
 public:
  // Only those are kept at which the nonsense alone does not survive.
  Holes(const Reader& reader, const std::vector<Template>& all) : reader_(reader) {
    Strings inputs;
    for (const Template& hole : all)
      inputs.push_back(hole.before + std::string(kNonsense) + hole.after);
    const Outputs answers = reader(inputs);
    for (size_t i = 0; i < all.size(); ++i) {
      if (!answers[i] || !HasText(*answers[i], kNonsense))
        holes_.push_back({all[i], answers[i].has_value()});
    }
  }

  bool empty() const { return holes_.empty(); }

  // In `form`, '@' stands for the nonsense.
  bool Hold(std::string_view form) const {
    const std::string text = ReplaceAll(form, "@", kNonsense);
    Strings inputs;
    for (const Hole& hole : holes_) inputs.push_back(hole.place.before + text + hole.place.after);
    const Outputs answers = reader_(inputs);
    size_t held = 0;
    for (size_t i = 0; i < holes_.size(); ++i) {
      // A formatter that loses or reflows it has still read it as a comment.
      held += static_cast<size_t>(
          answers[i] &&
          (!holes_[i].takes_anything || Uses(*answers[i], kNonsense) == Uses(text, kNonsense)));
    }
    return 2 * held > holes_.size();
  }

  static size_t Uses(std::string_view text, std::string_view part) {
    size_t uses = 0;
    for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1))
      ++uses;
    return uses;
  }

 private:
  struct Hole {
    Template place;
    bool takes_anything = false;
  };

  const Reader& reader_;
  std::vector<Hole> holes_;
};

// How many lines start with each run of signs that prose follows, and with each start of such a
// run.
std::map<std::string, size_t> OpenersOfProse(const Strings& files) {
  static const Regex kOpener(R"((?m)^[ \t]*([^\w\s]{1,4}) +[A-Za-z]\S* [A-Za-z]+)");
  std::map<std::string, size_t> uses;
  for (const std::string& file : files) {
    for (const std::string& run : kOpener.Captures(file)) {
      for (size_t size = 1; size <= run.size(); ++size) {
        if (IsUtf8(run.substr(0, size))) ++uses[run.substr(0, size)];
      }
    }
  }
  return uses;
}

Strings LineOpeners(const Holes& holes, const Strings& files) {
  constexpr size_t kMostFromFiles = 6;
  std::map<std::string, size_t> uses = OpenersOfProse(files);
  Strings tried;
  for (const auto& [opener, count] : uses) {
    if (count >= kLeastUses) tried.push_back(opener);
  }
  const auto by_use = [&](const std::string& opener) { return uses[opener]; };
  std::ranges::stable_sort(tried, std::greater(), [&](const std::string& opener) {
    return std::pair(uses[opener], opener.size());
  });
  tried.resize(std::min(tried.size(), kMostFromFiles));
  // A formatter that keeps anything as it is says nothing, and leaves only the files to go by.
  if (holes.empty()) {
    const auto common = std::ranges::find_first_of(tried, kLineOpeners);
    if (common != tried.end()) return {*common};
    const auto opens_block = [&](const auto& form) {
      return std::string_view(form.first).starts_with(tried[0]);
    };
    return tried.empty() || std::ranges::any_of(kBlockForms, opens_block) ? Strings()
                                                                          : Strings{tried[0]};
  }
  tried.insert(tried.end(), kLineOpeners.begin(), kLineOpeners.end());
  std::ranges::stable_sort(tried, {}, &std::string::size);
  Strings openers;
  for (const std::string& opener : tried) {
    const auto starts_it = [&](const std::string& known) { return opener.starts_with(known); };
    if (std::ranges::none_of(openers, starts_it) && holes.Hold(opener + " @") &&
        !holes.Hold(opener + " a\n@"))
      openers.push_back(opener);
  }
  std::ranges::stable_sort(openers, std::greater(), by_use);
  return openers;
}

// Such as Haskell's {-# ... #-}.
std::string PragmasIn(const CommentSyntax& syntax, const Strings& files) {
  for (const char sign : std::string_view("#$@!%")) {
    const auto has_one = [&](const std::string& file) {
      return HasText(file, syntax.block_open + sign) && HasText(file, sign + syntax.block_close);
    };
    if (!syntax.block_open.empty() && std::ranges::any_of(files, has_one))
      return fmt::format(R"(^\Q{}{}\E)", syntax.block_open, sign);
  }
  return "";
}

// Of strings that hold only words and, failing that, of numbers.
std::vector<Template> PlacesOfLiterals(const Language& language, const Strings& files) {
  constexpr size_t kMostPlaces = 12;
  std::vector<Template> places;
  for (const char* pattern : {R"(^("[\w .-]*"|'[\w .-]{2,}'))", R"(^(\d+)\s)"}) {
    const Regex literal(pattern);
    for (size_t file = 0; file < files.size() && places.size() < kMostPlaces; ++file) {
      const Tree tree = language.Parse(files[file]);
      for (const NodeId token : tree.tokens()) {
        const ByteOffset at = tree[token].span.begin;
        const Strings found = literal.Groups(tree.text().substr(at, 40));
        if (found.empty() || at == 0 || !HasText(" (", tree.text().substr(at - 1, 1))) continue;
        places.push_back({files[file].substr(0, at), files[file].substr(at + found[0].size())});
        break;
      }
    }
  }
  return places;
}

std::optional<StringSyntax> TryString(const Holes& holes, const std::string& open,
                                      const std::string& close) {
  // A longer form could be a plain string beside something else.
  const size_t quote = close.find_first_of("\"'");
  const std::string inner =
      close.size() > 1 && quote != std::string::npos ? close.substr(quote, 1) + " @" : "";
  if (!holes.Hold(open + "@" + inner + close)) return std::nullopt;
  return StringSyntax{
      .open = open,
      .close = close,
      .escape = close.size() == 1 && holes.Hold(open + "\\" + close + "@" + close) ? "\\" : "",
      .multiline = holes.Hold(open + "@\n@" + close)};
}

}  // namespace

void LearnComments(const Reader& reader, const Strings& files, Draft& draft) {
  std::vector<Template> ends;
  for (const std::string& file : std::span(files).first(std::min(files.size(), kFilesToTry)))
    ends.push_back({file + "\n", "\n"});
  const Holes holes(reader, ends);
  CommentSyntax& syntax = draft.comments;
  if (const Strings openers = LineOpeners(holes, files); !openers.empty()) {
    syntax.line = openers[0];
    if (!draft.has_grammar()) syntax.other_lines = {openers.begin() + 1, openers.end()};
  }
  const std::string all = Join(files, "\n");
  std::vector forms(kBlockForms.begin(), kBlockForms.end());
  std::ranges::stable_sort(forms, std::greater(), [&](const auto& form) {
    return HasText(all, form.first) && HasText(all, form.second);
  });
  for (const auto& [open, close] : forms) {
    const bool is_one = holes.empty() ? Holes::Uses(all, fmt::format("{} ", open)) >= kLeastUses &&
                                            Holes::Uses(all, open) == Holes::Uses(all, close)
                                      : holes.Hold(fmt::format("{} @\n@ {}", open, close)) &&
                                            !holes.Hold(fmt::format("{} a {}\n@", open, close));
    if (!is_one) continue;
    syntax.block_open = open;
    syntax.block_close = close;
    syntax.nested = holes.Hold(fmt::format("{0} {0} a {1}\n@ {1}", open, close));
    break;
  }
  draft.own_comments = PragmasIn(syntax, files);
}

void LearnStrings(const Reader& reader, const Strings& files, Draft& draft) {
  // What looks like a literal may be a part of one, or stand where only some literals can.
  std::vector<Template> places;
  for (const Template& place : PlacesOfLiterals(draft.Save(), files)) {
    if (places.size() == kFilesToTry) break;
    const Holes alone(reader, {place});
    if (alone.Hold("\"@\"") || alone.Hold("'@'")) places.push_back(place);
  }
  const Holes holes(reader, places);
  std::vector<StringSyntax>& forms = draft.lexer.strings;
  for (const auto& [open, close] : kStringForms) {
    if (const std::optional<StringSyntax> form = TryString(holes, open, close))
      forms.push_back(*form);
  }
  // A string that runs to the end of its line.
  static const Regex kMarkedLines(R"((?m)^[ \t]*([^\w\s"'(\[{]{2}).*\n[ \t]*[^\w\s]{2})");
  std::map<std::string, size_t> marks;
  for (const std::string& mark : kMarkedLines.Captures(Join(files, "\n"))) ++marks[mark];
  const Language& language = draft.Save();
  for (const auto& [mark, uses] : marks) {
    const bool is_comment = !language.Parse(mark + " a").comments().empty();
    if (uses >= kLeastUses && !is_comment && holes.Hold(mark + "@\n"))
      forms.push_back({mark, "\n"});
  }
  if (forms.empty() && HasText(Join(files, ""), "\"")) forms.push_back({"\"", "\"", "\\"});
  if (std::ranges::count(forms, "'", &StringSyntax::open) > 0) return;
  for (const Template& place : places) {
    if (!reader({place.before + "')'" + place.after})[0]) continue;
    forms.push_back({.open = "'", .close = "'", .escape = "\\", .single = true});
    break;
  }
}

}  // namespace fuzzd
