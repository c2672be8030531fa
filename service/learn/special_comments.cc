#include "service/learn/special_comments.h"

#include <algorithm>
#include <map>

#include "generators/base/edit.h"
#include "service/system/source_files.h"

namespace fuzzd {
namespace {

// The opener of those that it puts after a plain comment that follows them, in most programs.
std::string GatheredComments(Formatter& formatter, const SmallPrograms& programs,
                             const std::string& line) {
  constexpr size_t kTries = 6;
  if (line.empty()) return "";
  for (const std::string& opener : {line + line.back(), line + " |", line + "'"}) {
    Strings inputs;
    for (const SmallProgram& program : programs) {
      const size_t second = program.text.find("\n ");
      if (second != std::string::npos && inputs.size() < 2 * kTries)
        inputs.push_back(std::string(program.text)
                             .insert(second, fmt::format("\n  {} fzx\n  {} fzy", opener, line)));
    }
    const auto is_swapped = [](const Output& output) {
      return output && HasText(*output, "fzx") && output->find("fzy") < output->find("fzx");
    };
    if (inputs.size() >= kTries &&
        3 * std::ranges::count_if(formatter.Ask(inputs), is_swapped) >= 2 * std::ssize(inputs))
      return fmt::format(R"(^\Q{}\E)", opener);
  }
  return "";
}

// Short comments of the files that sound like orders, each as it is written, by its text.
std::map<std::string, std::string> LikelyOrders(const CommentSyntax& syntax,
                                                std::span<const Path> files) {
  constexpr size_t kMostOrders = 40;
  // They are rare, so more files are searched than the rest is learned from.
  constexpr size_t kMostFilesToSearch = 20'000;
  static const Regex kOrder(
      R"((?i)^\W*(\w[\w :=.-]{0,30}(?:off|ignore|skip|disable)[\w-]*|no-?(?:fmt|format))\W*$)");
  Strings forms;
  if (!syntax.line.empty()) forms.push_back(fmt::format(R"(\Q{}\E.{{1,50}})", syntax.line));
  if (!syntax.block_open.empty())
    forms.push_back(fmt::format(R"(\Q{}\E.{{1,50}}\Q{}\E)", syntax.block_open, syntax.block_close));
  std::map<std::string, std::string> orders;
  if (forms.empty()) return orders;
  const Regex short_comment(fmt::format("(?m)({})$", Join(forms, "|")));
  for (const Path& file : files.first(std::min(files.size(), kMostFilesToSearch))) {
    std::string text;
    TroubleWith([&] { text = WithPlainEncoding(ReadSource(file)); });
    for (const std::string& comment : short_comment.Captures(text)) {
      const Strings order = kOrder.Groups(comment);
      if (!order.empty() && orders.size() < kMostOrders) orders.emplace(order[0], comment);
    }
  }
  return orders;
}

// Those after which spare blanks stay.
Strings VerbatimMarks(Formatter& formatter, const Language& language, std::span<const Path> files,
                      const SmallPrograms& programs) {
  constexpr size_t kTries = 3;
  constexpr std::string_view kSpare = "     ";
  Strings untidy;
  for (const Seed& seed : SeedsOf(
           language,
           {programs.begin(), programs.begin() + std::min<ptrdiff_t>(std::ssize(programs), 20)})) {
    const auto gap = std::ranges::find(seed.gaps(), " ",
                                       [&](const Gap& one) { return one.span.In(seed.text()); });
    if (gap == seed.gaps().end() || untidy.size() == kTries) continue;
    std::string text = Splice(seed.text(), {{gap->span, std::string(kSpare)}});
    const Output tidy = formatter.Ask({text})[0];
    if (tidy && !HasText(*tidy, kSpare)) untidy.push_back(std::move(text));
  }
  Strings marks;
  for (const auto& [text, comment] : LikelyOrders(language.profile().comments, files)) {
    Strings inputs;
    for (const std::string& program : untidy)
      inputs.push_back(fmt::format("{}\n{}", comment, program));
    if (std::ranges::any_of(formatter.Ask(inputs), [&](const Output& output) {
          return output && HasText(*output, kSpare);
        }))
      marks.push_back(text);
  }
  return marks;
}

}  // namespace

void LearnSpecialComments(Formatter& formatter, std::span<const Path> files,
                          const SmallPrograms& programs, Draft& draft) {
  draft.doc_comments = GatheredComments(formatter, programs, draft.comments.line);
  draft.verbatim_marks = VerbatimMarks(formatter, draft.Save(), files, programs);
}

}  // namespace fuzzd
