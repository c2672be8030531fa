#include "service/learn/layout.h"

#include <algorithm>
#include <map>

#include "generators/probe/render.h"
#include "generators/random/dice.h"

namespace fuzzd {
namespace {

struct SeedGap {
  const Seed* seed = nullptr;
  const Gap* gap = nullptr;

  std::string With(const std::string& text) const {
    return Splice(seed->text(), {{gap->span, text}});
  }
};

// Those between two tokens, shuffled.
std::vector<SeedGap> InnerGaps(const std::vector<Seed>& seeds) {
  std::vector<SeedGap> gaps;
  Dice dice(0, 0);
  for (const Seed& seed : seeds) {
    for (const Gap& gap : seed.gaps()) {
      if (gap.around.left == kNoNode || gap.around.right == kNoNode) continue;
      gaps.push_back({&seed, &gap});
      std::swap(gaps.back(), gaps[dice.Below(gaps.size())]);
    }
  }
  return gaps;
}

// For each gap, whether the program is still the same with that text in it.
std::vector<bool> Survive(Formatter& formatter, const std::vector<SeedGap>& gaps,
                          std::string (*text_for)(const SeedGap&)) {
  Strings inputs;
  for (const SeedGap& one : gaps) inputs.push_back(one.With(text_for(one)));
  const Outputs answers = formatter.Ask(inputs);
  std::vector<bool> same;
  same.reserve(gaps.size());
  for (size_t i = 0; i < gaps.size(); ++i)
    same.push_back(answers[i] && gaps[i].seed->language().Parse(inputs[i]).digest() ==
                                     gaps[i].seed->tree().digest());
  return same;
}

std::string PlainBreak(const SeedGap& at) { return NewLineIn(*at.seed, *at.gap); }
std::string HangingBreak(const SeedGap& at) { return PlainBreak(at) + "    "; }

bool NeedsHanging(Formatter& formatter, std::vector<SeedGap> gaps) {
  constexpr size_t kTries = 24;
  std::erase_if(
      gaps, [](const SeedGap& one) { return one.gap->has_newline || one.gap->span.size() == 0; });
  gaps.resize(std::min(gaps.size(), kTries));
  const std::vector<bool> plain = Survive(formatter, gaps, PlainBreak);
  const std::vector<bool> hanging = Survive(formatter, gaps, HangingBreak);
  return std::ranges::count(hanging, true) >= std::ranges::count(plain, true) + 2;
}

// As a profile's line rules name it.
std::string ClassOf(const Tree& tree, NodeId token) {
  const std::string_view text = tree.Text(token);
  if (!tree[token].named) return std::string(text);
  if (HasText("\"'`", text.substr(text.size() - 1))) return "<string>";
  return IsWordByte(text.back()) ? "<word>" : std::string(text);
}

// A rule costs the probes in all gaps beside its token, so it takes one that never survives.
void LearnBreaks(Formatter& formatter, const std::vector<SeedGap>& gaps, LineRules& rules) {
  constexpr size_t kLeastTries = 3;
  constexpr size_t kMostTries = 8;
  constexpr size_t kMostTokens = 240;
  std::map<std::pair<bool, std::string>, std::vector<SeedGap>> beside;
  for (const SeedGap& one : gaps) {
    if (one.gap->has_newline) continue;
    beside[{true, ClassOf(one.seed->tree(), one.gap->around.left)}].push_back(one);
    beside[{false, ClassOf(one.seed->tree(), one.gap->around.right)}].push_back(one);
  }
  std::vector open(beside.begin(), beside.end());
  std::vector<decltype(open.begin())> failing;
  for (auto entry = open.begin(); entry != open.end(); ++entry) {
    if (entry->second.size() >= kLeastTries &&
        (entry->first.first || !entry->first.second.starts_with("<w")))
      failing.push_back(entry);
  }
  std::ranges::stable_sort(failing, std::greater(),
                           [](auto entry) { return entry->second.size(); });
  failing.resize(std::min(failing.size(), formatter.Afford(kMostTokens)));
  for (size_t round = 0; round < kMostTries; ++round) {
    std::vector<SeedGap> tried;
    tried.reserve(failing.size());
    for (const auto entry : failing)
      tried.push_back(entry->second[std::min(round, entry->second.size() - 1)]);
    const std::vector<bool> same = Survive(formatter, tried, PlainBreak);
    size_t next = 0;
    std::erase_if(failing, [&](auto /*entry*/) { return same[next++]; });
  }
  for (const auto entry : failing) {
    const auto& [is_after, token] = entry->first;
    if (!Trim(token).empty() && (is_after || token != "<string>"))
      (is_after ? rules.never_after : rules.never_before).push_back(token);
  }
  for (const auto& [side, places] : beside) {
    const auto& [is_after, token] = side;
    if (is_after && !Contains(rules.never_after, token) && rules.ForbidsBreakAfter(token))
      rules.except_after.push_back(token);
  }
}

// What it reads in only a few places is left to be found.
bool Reads(Formatter& formatter, const std::vector<SeedGap>& gaps, Variation variation) {
  const size_t tries = CoversWholeFile(variation) ? 6 : 16;
  Strings inputs;
  for (const SeedGap& one : gaps) {
    if (inputs.size() == 2 * tries) break;
    const Edits edits = RenderVariation(*one.seed, *one.gap, variation);
    if (!edits.empty())
      inputs.insert(inputs.end(), {std::string(one.seed->text()), Splice(one.seed->text(), edits)});
  }
  const Outputs answers = formatter.Ask(inputs);
  size_t read = 0;
  for (size_t i = 0; i < answers.size(); i += 2)
    read +=
        static_cast<size_t>(!answers[i] || !answers[i + 1] ||
                            WithPlainEncoding(*answers[i]) != WithPlainEncoding(*answers[i + 1]));
  return read > 1 && 8 * read >= inputs.size();
}

}  // namespace

void LearnLayout(Formatter& formatter, const SmallPrograms& programs, Draft& draft) {
  std::vector<Seed> seeds = SeedsOf(draft.Save(), programs);
  draft.lines.hanging = NeedsHanging(formatter, InnerGaps(seeds));
  seeds = SeedsOf(draft.Save(), programs);
  const std::vector<SeedGap> gaps = InnerGaps(seeds);
  LearnBreaks(formatter, gaps, draft.lines);
  for (const Variation variation :
       {Variation::kStretch, Variation::kTab, Variation::kIndent, Variation::kTrailing,
        Variation::kCrlf, Variation::kBom, Variation::kFinalNewline}) {
    // Where columns have a meaning, only a grammar can tell whether a probe has kept it.
    const bool moves_columns =
        draft.lines.hanging && !draft.has_grammar() && variation <= Variation::kIndent;
    if (moves_columns || Reads(formatter, gaps, variation))
      draft.reads.emplace_back(NameOf(variation));
  }
}

}  // namespace fuzzd
