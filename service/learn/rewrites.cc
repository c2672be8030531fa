#include "service/learn/rewrites.h"

#include <algorithm>

#include "generators/base/hash.h"

namespace fuzzd {
namespace {

constexpr size_t kLeastPlaces = 4;
// For a sort that could change the program, and only as the files are written.
constexpr size_t kLeastPlacesOfAnySort = 10;
constexpr size_t kContextsForAnyPlace = 3;
constexpr size_t kMostProvocations = 2400;

std::string Excerpted(std::string_view text, Span span) {
  constexpr size_t kAround = 24;
  static const Regex kBlanks(R"(\s+)");
  size_t begin = span.begin - std::min<size_t>(span.begin, kAround);
  size_t end = std::min(span.begin + 2 * kAround, text.size());
  while (begin > 0 && IsWordByte(text[begin - 1])) --begin;
  while (end < text.size() && IsWordByte(text[end])) ++end;
  return OneLine(kBlanks.Replace(std::string(Trim(text.substr(begin, end - begin))), " "), 100);
}

bool IsHarmless(Difference::Sort sort) { return sort <= Difference::Sort::kOrder; }

}  // namespace

bool RewriteTally::Add(Source source, size_t file, size_t program, std::string_view input,
                       std::string_view output) {
  const std::optional<Tree> before = language_.TryParse(input);
  const std::optional<Tree> after = language_.TryParse(output);
  if (!before || !after || before->digest() == after->digest()) return false;
  bool is_promising = false;
  for (const Difference& difference : DifferencesBetween(*before, *after, {})) {
    // A list is sorted if it comes out the same from any order, which only a reordering shows.
    const bool counts =
        source == Source::kFile ||
        (IsHarmless(difference.sort) &&
         (difference.sort != Difference::Sort::kOrder || source == Source::kReordering));
    if (!counts) continue;
    Seen& seen =
        seen_.try_emplace(difference.text, Seen{difference.sort, difference.head}).first->second;
    seen.files.insert(file);
    if (source == Source::kFile) {
      ++seen.in_files;
    } else {
      seen.programs.insert(program);
    }
    const std::string example =
        fmt::format("{}  =>  {}", Excerpted(input, difference.in_input),
                    Excerpted(output, {difference.in_output, difference.in_output}));
    if (seen.example.empty() || example.size() < seen.example.size()) seen.example = example;
    is_promising |= seen.places() < kLeastPlaces || seen.files.size() < 2;
  }
  return is_promising;
}

std::vector<LearnedRewrite> RewriteTally::Rewrites(size_t files) const {
  std::map<std::string, std::vector<const std::pair<const std::string, Seen>*>> by_head;
  for (const auto& entry : seen_) by_head[entry.second.head].push_back(&entry);
  std::vector<LearnedRewrite> rewrites;
  const auto propose = [&](const std::string& rule, const Seen& seen) {
    const bool is_harmless = IsHarmless(seen.sort);
    const bool is_common = seen.files.size() >= std::min<size_t>(files, 2) &&
                           seen.places() >= (is_harmless ? kLeastPlaces : kLeastPlacesOfAnySort);
    if (!is_common && seen.sort != Difference::Sort::kLayout) return false;
    rewrites.push_back({rule, seen.example, seen.places(), seen.sort != Difference::Sort::kOther});
    if (rule.starts_with("moves "))
      rewrites.push_back({"drops a repeat of " + rule.substr(rule.find(' ') + 1),
                          "what is sorted is a set", seen.places()});
    return true;
  };
  for (const auto& [head, entries] : by_head) {
    Seen all = entries[0]->second;
    for (const auto* entry : std::span(entries).subspan(1)) {
      all.files.insert(entry->second.files.begin(), entry->second.files.end());
      all.programs.insert(entry->second.programs.begin(), entry->second.programs.end());
      all.in_files += entry->second.in_files;
      all.sort = std::max(all.sort, entry->second.sort);
    }
    if (entries.size() >= kContextsForAnyPlace && IsHarmless(all.sort) &&
        propose(RuleForHead(head), all))
      continue;
    for (const auto* entry : entries) propose(entry->first, entry->second);
  }
  // A rare kind of item is sorted with the common kinds of its list.
  static const Regex kMove("^moves `[^`]*`( in `.*`)$");
  for (const auto& [text, seen] : seen_) {
    const Strings list = kMove.Captures(text);
    if (!list.empty() && std::ranges::any_of(rewrites, [&](const LearnedRewrite& one) {
          return kMove.Captures(one.rule) == list;
        }))
      rewrites.push_back({text, seen.example, seen.places()});
  }
  std::ranges::stable_sort(rewrites, {}, &LearnedRewrite::rule);
  rewrites.erase(std::ranges::unique(rewrites, {}, &LearnedRewrite::rule).begin(), rewrites.end());
  return rewrites;
}

std::vector<LearnedRewrite> LearnRewrites(Formatter& formatter, const Language& language,
                                          const Strings& files, const SmallPrograms& programs,
                                          const Provocations& provocations) {
  using Source = RewriteTally::Source;
  RewriteTally tally(language);
  const Outputs outputs = formatter.Ask(files);
  for (size_t file = 0; file < files.size(); ++file) {
    if (outputs[file]) tally.Add(Source::kFile, file, 0, files[file], *outputs[file]);
  }
  // Each sort is tried once, the commonest first, and again for as long as that shows something.
  std::vector<Provocations::const_pointer> open;
  for (const auto& entry : provocations) open.push_back(&entry);
  std::ranges::sort(open, {}, [](auto entry) {
    return std::tuple(!entry->first.starts_with(kIndenting), -std::ssize(entry->second),
                      Hash64(entry->first));
  });
  open.resize(std::min(open.size(), formatter.Afford(kMostProvocations)));
  for (size_t round = 0; !open.empty(); ++round) {
    Strings inputs;
    for (const auto* entry : open) inputs.push_back(entry->second[round].text);
    const Outputs answers = formatter.Ask(inputs);
    std::vector<Provocations::const_pointer> again;
    for (size_t i = 0; i < open.size(); ++i) {
      const size_t program = open[i]->second[round].program;
      const Source source =
          open[i]->first.starts_with(kReordering) ? Source::kReordering : Source::kProvocation;
      const bool is_promising =
          answers[i] && tally.Add(source, programs[program].file, program, inputs[i], *answers[i]);
      if (round + 1 < open[i]->second.size() && (is_promising || round > 0))
        again.push_back(open[i]);
    }
    open = std::move(again);
  }
  return tally.Rewrites(files.size());
}

}  // namespace fuzzd
