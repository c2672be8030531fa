#include "service/finding/spectrum.h"

#include <algorithm>

#include "service/system/log.h"

namespace fuzzd {
namespace {

// A reading costs as much as several small formats, so near misses are read a few at a time.
constexpr size_t kMostNearMisses = 18;
constexpr size_t kNearMissesPerReading = 3;
constexpr size_t kMostFailing = 2;
// With fewer, an experiment could hardly have come out the other way.
constexpr size_t kLeastPassingToDecide = 12;
constexpr size_t kMostFailingToDecide = 8;

bool ShowsInOneFormat(const Finding& finding) {
  const Relation& relation = *finding.minimal.relation;
  return finding.oracle != Oracle::kHang && !relation.is_timed &&
         relation.form != Relation::Form::kFolder;
}

std::span<const Neighbour> Nearest(std::span<const Neighbour> all, size_t most) {
  return all.first(std::min(all.size(), most));
}

}  // namespace

SpectrumReader::SpectrumReader(Judge& judge, CoverageReader& reader, const Finding& finding)
    : judge_(judge), reader_(reader), finding_(finding) {
  if (!ShowsInOneFormat(finding)) return;
  verdict_ = judge.RunOne(finding.minimal, OptionsFor(finding.oracle));
  if (!verdict_.first) verdict_ = {};
}

std::optional<BlockSet> SpectrumReader::ReadTogether(std::span<const Neighbour> inputs) {
  BlockSet blocks;
  std::vector<std::string_view> texts;
  for (const Neighbour& next : inputs) {
    const auto& [one, fast] = next;
    // Either pass may be at fault for an output that is not stable.
    if (finding_.oracle == Oracle::kNonIdempotent && fast->ok() && fast->output != one.input)
      texts.push_back(fast->output);
    texts.push_back(one.input);
    const auto arguments = one.relation->arguments;
    if (arguments == nullptr && &next != &inputs.back()) continue;
    const std::optional<Reading> reading =
        reader_.Read(judge_.lang, std::exchange(texts, {}),
                     arguments != nullptr ? arguments(judge_, one) : Strings());
    if (!reading) return std::nullopt;
    if (finding_.oracle != Oracle::kNondeterministic && fast->ok() && reading->last.ok() &&
        fast->output != reading->last.output) {
      LogOnce(
          fmt::format("warning: some findings have no suspects, as the build of {} that tells its "
                      "coverage gives another output; is it out of date?",
                      finding_.target));
      return std::nullopt;
    }
    blocks.Add(reading->blocks);
  }
  return blocks;
}

std::optional<Spectrum> SpectrumReader::Read() {
  if (violation() == nullptr) return std::nullopt;
  const Neighbourhood around =
      NeighbourhoodOf(judge_, finding_.minimal, *violation(), kMostNearMisses);
  std::optional<BlockSet> own =
      ReadTogether(std::array{Neighbour{finding_.minimal, verdict_.first}});
  if (!own) return std::nullopt;
  Spectrum spectrum{std::move(*own)};
  if (spectrum.reproduction.empty()) return spectrum;

  const auto tally = [&](std::span<const Neighbour> all, size_t together, BlockTally& into) {
    for (size_t first = 0; first < all.size(); first += together) {
      if (const std::optional<BlockSet> blocks =
              ReadTogether(Nearest(all.subspan(first), together)))
        into.Add(*blocks);
    }
  };
  tally(Nearest(around.near_misses, kMostNearMisses), kNearMissesPerReading, spectrum.near_misses);
  tally(Nearest(around.failing, kMostFailing), 1, spectrum.failing);
  return spectrum;
}

bool SpectrumReader::IsDecidedAt(const BlockId& block, const Strings& others) {
  // Every bug that ends in an error runs the code that reports one.
  if (violation() == nullptr || !verdict_.first->ok() || verdict_.refusal ||
      !finding_.minimal.relation->is_ordinary() ||
      (finding_.oracle == Oracle::kNonIdempotent && !verdict_.second->ok()))
    return false;
  std::vector<Case> cases;
  for (const std::string& text : others) cases.push_back({.input = text, .only_screens = true});
  const std::vector<Verdict> verdicts = judge_.Run(cases, {.impatient = true});
  const Neighbourhood around = NeighbourhoodOf(judge_, finding_.minimal, *violation(), SIZE_MAX);
  std::vector<Neighbour> passing = around.near_misses;
  for (size_t i = 0; i < cases.size(); ++i) {
    if (verdicts[i].passed()) passing.push_back({cases[i], verdicts[i].first});
  }
  if (passing.size() < kLeastPassingToDecide || around.failing.empty()) return false;
  const std::optional<BlockSet> of_passing = ReadTogether(passing);
  return of_passing && !of_passing->Has(block) &&
         std::ranges::all_of(Nearest(around.failing, kMostFailingToDecide),
                             [&](const Neighbour& one) {
                               return ReadTogether({&one, 1}).value_or(BlockSet()).Has(block);
                             });
}

}  // namespace fuzzd
