#include "service/finding/locator.h"

#include <algorithm>

#include "generators/base/error.h"
#include "generators/guided/offspring.h"
#include "service/coverage/stack_frames.h"
#include "service/finding/background.h"
#include "service/finding/replay.h"
#include "service/lanes/pieces_supply.h"
#include "service/reduce/pattern.h"
#include "service/store/findings.h"
#include "service/store/reach.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

constexpr size_t kMostKeptInBackground = 200;
// Where there are counts too, only the top of a stack goes before them.
constexpr size_t kFramesBesideCounts = 2;
constexpr uint32_t kOffspringBlocksToDecide = 3;

// What people have accepted, set aside or set apart must neither grow nor go.
bool IsFreeToMerge(const Finding& finding) {
  return !finding.known_because && !finding.ignored_because && !finding.merged_into &&
         !finding.flaky_rate && !HasText(finding.signature, " | apart ");
}

}  // namespace

std::optional<Finding> Locator::Claim(const Target& target, bool also_stale) {
  const std::lock_guard lock(mutex_);
  return db_.With([&](Database& db) -> std::optional<Finding> {
    for (const std::string& id : ListUnlocated(db, context_, target.pin().hash)) {
      if (claimed_.contains(id)) continue;
      Finding finding = LoadFinding(db, id);
      const bool is_new =
          !finding.located_on && finding.opened_run == context_.run && !finding.known_because;
      if (!is_new && !also_stale) break;
      claimed_.insert(id);
      if (CanJudge(target, finding.language, finding.oracle)) return finding;
    }
    return std::nullopt;
  });
}

bool Locator::LocateNext(Judges& judges, CodeChanges* changes, bool also_stale) {
  const std::optional<Finding> finding = Claim(judges.target(), also_stale);
  if (!finding) return false;
  const auto release = [&] {
    const std::lock_guard lock(mutex_);
    claimed_.erase(finding->id);
  };
  try {
    judges.Trim();
    const std::optional<OlderBuild> older =
        changes != nullptr ? std::optional(OlderBuild{judges.OfReference(), *changes})
                           : std::nullopt;
    const std::string trouble =
        TroubleWith([&] { Locate(judges, *finding, older ? &*older : nullptr); });
    if (!trouble.empty()) {
      LogOnce("warning: some findings have no suspects: " + trouble);
      return true;  // It stays claimed, so this run does not try it again.
    }
  } catch (const Stopped&) {
    release();
    throw;
  }
  release();
  return true;
}

const Locator::Comparands& Locator::ComparandsOf(Judges& judges, const std::string& language) {
  const std::lock_guard lock(comparands_mutex_);
  if (comparands_.contains(language)) return comparands_[language];
  Strings kept;
  for (SeedRecord& seed : db_.With([&](Database& db) { return LoadKept(db, context_.target); })) {
    if (seed.language == language && kept.size() < kMostKeptInBackground)
      kept.push_back(std::move(seed.bytes));
  }
  Judge& judge = judges.For(language, context_.args);
  Comparands made{LoadSeedPieces(judge.lang.locator())};
  made.background = ReadBackground(judge, reader_, *made.seeds, std::move(kept));
  if (judge.lang.language().grammar() != nullptr)
    made.mutator = std::make_unique<Mutator>(*made.seeds);
  return comparands_[language] = std::move(made);
}

void Locator::Locate(Judges& judges, const Finding& finding, const OlderBuild* older) {
  SpectrumReader reader(judges.For(finding.language, finding.args), reader_, finding);
  const FileFinder file_of = [this](const std::string& name) -> const CodeFile& {
    return code_.Get(name);
  };
  const Spectrum spectrum = reader.Read().value_or(Spectrum());
  {
    const std::lock_guard lock(mutex_);
    harmless_.Add(spectrum.near_misses.Blocks());
  }
  std::vector<StackFrame> suspects;
  // A message that many bugs share comes from a check, far from any of them.
  if (const Violation* violation = reader.violation();
      violation != nullptr && (violation->detail_names_cause || spectrum.reproduction.empty()))
    suspects = FindFrames(reader.verdict().first->message, reader_.ran(), file_of);
  const bool is_by_counts = suspects.empty();
  if (!spectrum.reproduction.empty()) {
    const Sighting sighting{"", finding.language, finding.args, finding.oracle, finding.minimal};
    const bool is_regression =
        older != nullptr && (finding.oracle == Oracle::kDrift ||
                             Replay(older->judges, {&sighting, 1})[0] == Presence::kGone);
    const BlockSet changed =
        is_regression ? older->changes.InFilesOf(spectrum.reproduction) : BlockSet();
    suspects.resize(std::min(suspects.size(), kFramesBesideCounts));
    const BlockTally& background = ComparandsOf(judges, finding.language).background;
    for (const BlockId& block : FindSuspects(spectrum, background, changed, file_of)) {
      if (std::ranges::count(suspects, block, &StackFrame::block) == 0)
        suspects.push_back({block, code_.Get(block.file).PlaceOf(block.index)});
    }
    for (StackFrame& one : suspects) one.place.is_changed = changed.Has(one.block);
    std::ranges::stable_partition(suspects,
                                  [](const StackFrame& one) { return one.place.is_changed; });
  }
  suspects.resize(std::min(suspects.size(), kMostSuspects));
  std::vector<CodePlace> places;
  places.reserve(suspects.size());
  for (const StackFrame& one : suspects) places.push_back(one.place);
  const auto first = suspects.empty() ? std::nullopt : std::optional(suspects[0].block);
  db_.With([&](Database& db) {
    StoreSuspects(db, finding.id, judges.target().pin().hash, places, first);
  });
  if (first && is_by_counts && !finding.located_on && context_.run &&
      finding.opened_run == context_.run)
    MergeIfOneBug(judges, finding, *first);
}

bool Locator::IsDecidedAt(Judges& judges, const Finding& finding, const BlockId& block) {
  if (const std::lock_guard lock(mutex_); harmless_.Has(block) || decided_.contains(finding.id))
    return !harmless_.Has(block) && decided_[finding.id];
  const Comparands& comparands = ComparandsOf(judges, finding.language);
  bool is_decided = comparands.mutator && comparands.background.Of(block) == 0;
  if (is_decided) {
    Judge& judge = judges.For(finding.language, finding.args);
    const Offspring offspring(*comparands.mutator, judge.lang.generator_options(),
                              finding.minimal.input);
    Strings others = comparands.seeds->files();
    for (uint32_t index = 0; index < kOffspringBlocksToDecide; ++index) {
      for (Module& module : offspring.Block(0, index)) {
        if (!module.text.empty()) others.push_back(std::move(module.text));
      }
    }
    is_decided = SpectrumReader(judge, reader_, finding).IsDecidedAt(block, others);
  }
  const std::lock_guard lock(mutex_);
  return decided_[finding.id] = is_decided;
}

// If whatever runs a block fails, and both fail only where it is run, then each reproduction is a
// case of the other's bug. Two bugs in the code of one construct are not, as the construct also
// passes.
void Locator::MergeIfOneBug(Judges& judges, const Finding& finding, const BlockId& first) {
  if (!IsFreeToMerge(finding)) return;
  for (const Finding& other :
       db_.With([&](Database& db) { return WithSameFirstSuspect(db, finding.id); })) {
    if (!IsFreeToMerge(other) || SymptomOf({other.oracle}) != SymptomOf({finding.oracle}) ||
        other.novelty != finding.novelty || !HasArguments(finding.args, other.args) ||
        !CanJudge(judges.target(), other.language, other.oracle))
      continue;
    if (!IsDecidedAt(judges, finding, first)) return;
    if (!IsDecidedAt(judges, other, first)) continue;
    return db_.Transact([&](Database& db) {
      const Finding into = LoadFinding(db, other.id);
      const Finding own = LoadFinding(db, finding.id);
      if (own.id != into.id && IsFreeToMerge(own) && IsFreeToMerge(into)) Merge(db, into, own);
    });
  }
}

}  // namespace fuzzd
