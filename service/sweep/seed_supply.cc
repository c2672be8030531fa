#include "service/sweep/seed_supply.h"

#include <map>
#include "generators/base/error.h"
#include "service/sweep/halves.h"
#include "service/sweep/seed_file.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

constexpr int64_t kMaxWarnings = 10;
// A target is taken to be set up wrongly if it formats at most a tenth of this many files.
constexpr int64_t kFilesToJudgeEarly = 20;
constexpr int64_t kFilesToJudgeAtEnd = 5;

void Warn(int64_t count, const std::string& message) {
  if (count <= kMaxWarnings)
    Log("warning: {}{}", message, count == kMaxWarnings ? " (more are only counted)" : "");
}

}  // namespace

struct SeedSupply::Unknown {
  uint32_t index = 0;
  int64_t seed = 0;
  std::string text;
  std::optional<Halves> failure;  // What an earlier run made of it.
};

SeedSupply::SeedSupply(SharedDatabase& db, const RunContext& context, std::vector<CorpusFile> files)
    : db_(db),
      context_(context),
      files_(std::move(files)),
      seeds_(files_.size()),
      counts_{std::ssize(files_)} {}

FileCounts SeedSupply::counts() const {
  const std::lock_guard lock(mutex_);
  return counts_;
}

void SeedSupply::Record(uint32_t index, int64_t seed, const Halves& halves) {
  const std::lock_guard lock(mutex_);
  if (seeds_[index].opened) return;
  seeds_[index] = {true, halves.fate, seed, halves.derived.value_or(0)};
  if (halves.fate == Fate::kFormatted) {
    ++counts_.formatted;
    if (!halves.message.empty() && ++counts_.unvalidated <= kMaxWarnings)
      counts_.why_unvalidated.emplace_back(files_[index].path, halves.message);
    return;
  }
  if (first_failure_.empty()) first_failure_ = files_[index].path + ": " + halves.message;
  if (halves.fate == Fate::kDoesNotParse) {
    Warn(++counts_.unparsable,
         fmt::format("{} does not parse: {}", files_[index].path, halves.message));
  } else {
    ++counts_.failing;
  }
}

// Returns the file if the target has yet to format it.
std::optional<SeedSupply::Unknown> SeedSupply::Load(uint32_t index, bool trusts_state) {
  const CorpusFile& file = files_[index];
  Unknown unknown{index};
  {
    const std::lock_guard lock(mutex_);
    if (seeds_[index].opened) return std::nullopt;
  }
  try {
    unknown.text = ReadSeed(file.dialect->language(), file.path);
  } catch (const Error& error) {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(seeds_[index].opened, true))
      Warn(++counts_.unusable, fmt::format("left out: {}", error.what()));
    return std::nullopt;
  }
  const std::optional<Halves> known = db_.With([&](Database& db) {
    unknown.seed =
        StoreSeed(db, file.dialect->language().name(), Origin::kWritten, file.name(), unknown.text);
    MarkSeen(db, context_.build, unknown.seed);
    return LoadHalves(db, context_.build, unknown.seed);
  });
  if (!known || !trusts_state) return unknown;
  if (known->fate != Fate::kFormatted) {
    unknown.failure = known;
    return unknown;
  }
  Record(index, unknown.seed, *known);
  return std::nullopt;
}

void SeedSupply::Settle(Judge& judge, std::vector<Unknown> unknown) {
  // A failure may have been an accident, such as a stall, so each run tries such a file once more.
  std::erase_if(unknown, [&](const Unknown& file) {
    if (!file.failure || CanBeProbed(judge.RunOne({file.text}, {.ask = {.fresh = true}})))
      return false;
    Record(file.index, file.seed, *file.failure);
    return true;
  });
  Strings texts;
  for (const Unknown& file : unknown) texts.push_back(file.text);
  const std::vector<Preparation> prepared = Prepare(judge, texts);
  judge.target().CheckUnchanged();
  for (size_t i = 0; i < unknown.size(); ++i) {
    Halves halves{prepared[i].fate, prepared[i].message};
    db_.Transact([&](Database& db) {
      if (const std::optional<std::string>& derived = prepared[i].derived) {
        const Origin origin =
            halves.fate == Fate::kFormatted ? Origin::kFormatted : Origin::kAcceptedPart;
        halves.derived = StoreSeed(db, judge.dialect().language().name(), origin,
                                   files_[unknown[i].index].name(), *derived);
      }
      StoreHalves(db, context_.build, unknown[i].seed, halves);
      halves = LoadHalves(db, context_.build, unknown[i].seed).value_or(halves);
    });
    Record(unknown[i].index, unknown[i].seed, halves);
  }
}

std::vector<FileSeeds> SeedSupply::Open(Judges& judges, std::span<const uint32_t> indices) {
  std::map<const Dialect*, std::vector<Unknown>> unknown;
  // A target that fails on a trivial sample as well gets no benefit of the doubt.
  const auto& sample = judges.For(*files_[indices[0]].dialect).tools().programs.of_sample;
  for (const uint32_t index : indices) {
    if (std::optional<Unknown> file = Load(index, sample.ok()))
      unknown[files_[index].dialect].push_back(std::move(*file));
  }
  for (const auto& [dialect, files] : unknown) Settle(judges.For(*dialect), files);
  CheckHealth(sample.ok() ? kFilesToJudgeEarly : 1);
  const std::lock_guard lock(mutex_);
  std::vector<FileSeeds> opened;
  for (const uint32_t index : indices) opened.push_back(seeds_[index]);
  return opened;
}

void SeedSupply::CheckAtEnd() const { CheckHealth(kFilesToJudgeAtEnd); }

void SeedSupply::CheckHealth(int64_t enough_files) const {
  const std::lock_guard lock(mutex_);
  const int64_t tried = counts_.formatted + counts_.unparsable + counts_.failing;
  if (tried < enough_files || counts_.formatted * 10 > tried) return;
  Fail(
      "{} rejects or fails on {} of the {} tried; check its command and the language. The first: "
      "{}",
      context_.target, tried - counts_.formatted, Count(tried, "file"), first_failure_);
}

}  // namespace fuzzd
