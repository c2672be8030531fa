#include "service/run/seed_supply.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "generators/base/edit.h"
#include "generators/base/error.h"
#include "generators/syntax/seed.h"
#include "service/oracle/judge.h"
#include "service/oracle/parts.h"
#include "service/store/seeds.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

struct Preparation {
  Fate fate = Fate::kFormatted;
  std::string message;
  // The output, if it differs. For a file that the target fails on, the declarations that it
  // accepts, so that one bug does not hide the rest of the file.
  std::optional<std::string> derived;
};

constexpr size_t kMaxParts = 64;

// Runs of declarations, each with the comments before it and at the end of its line.
std::vector<Edits> Parts(const Seed& seed) {
  const Tree& tree = seed.tree();
  const auto line_break_in_gap_at = [&](ByteOffset offset) {
    const Span gap = tree.GapSpan(tree.TokensBefore(offset));
    const size_t end = LineEnd(tree.text(), gap.begin);
    const auto holds_end = [&](Span comment) { return comment.begin < end && end < comment.end; };
    const bool clean = end < gap.end && std::ranges::none_of(tree.comments(), holds_end);
    return clean && gap.begin > 0 ? end : gap.begin;
  };
  std::vector<NodeId> declarations = seed.Declarations();
  std::erase_if(declarations,
                [&](NodeId id) { return seed.language().profile().preamble.Matches(tree, id); });
  std::vector<Edits> parts(std::min(declarations.size(), kMaxParts));
  for (size_t i = 0; i < declarations.size(); ++i) {
    const Span span = tree[declarations[i]].span;
    parts[i * parts.size() / declarations.size()].push_back(
        {SpanOf(line_break_in_gap_at(span.begin), line_break_in_gap_at(span.end)), ""});
  }
  return parts;
}

// Whether a file's verdict leaves its probes something to be compared with.
bool CanBeProbed(const Verdict& verdict) {
  return verdict.skip == Skip::kNone &&
         std::ranges::none_of(verdict.violations, &Violation::SpoilsSeed);
}

std::optional<std::string> AcceptedPart(Judge& judge, const std::string& text) {
  const std::vector<Edits> parts = Parts(Seed(judge.lang.language(), text));
  const auto keeping = [&](auto is_kept) {
    Edits deletions;
    for (size_t i = 0; i < parts.size(); ++i) {
      if (!is_kept(i)) deletions.insert(deletions.end(), parts[i].begin(), parts[i].end());
    }
    return Case{.input = Splice(text, deletions), .only_screens = true};
  };
  std::vector<Case> alone;
  alone.reserve(parts.size());
  for (size_t i = 0; i < parts.size(); ++i)
    alone.push_back(keeping([i](size_t part) { return part == i; }));
  const std::vector<Verdict> verdicts = judge.Run(alone);
  if (std::ranges::none_of(verdicts, CanBeProbed)) return std::nullopt;
  const Case rest = keeping([&](size_t part) { return CanBeProbed(verdicts[part]); });
  return CanBeProbed(judge.RunOne(rest)) ? std::optional(rest.input) : std::nullopt;
}

std::vector<Preparation> Prepare(Judge& judge, const Strings& texts) {
  std::vector<Case> cases;
  for (const std::string& text : texts) cases.push_back({text});
  // One batch, from which the answers below come.
  if (const Judge& tools = judge; tools.validator)
    tools.validator->Ask(std::vector<std::string_view>(texts.begin(), texts.end()));
  std::vector<Preparation> all;
  for (Verdict& verdict : judge.Run(cases)) {
    const std::string& text = texts[all.size()];
    // The failure may have been an accident.
    if (!CanBeProbed(verdict)) verdict = judge.RunOne({text}, {.ask = {.fresh = true}});
    Preparation& one = all.emplace_back();
    if (CanBeProbed(verdict)) {
      const std::string& output = verdict.first->output;
      one.message = WhyUnvalidated(judge, text);
      if (!judge.lang.spec().parser && output != text && IsUtf8(output) && !Trim(output).empty())
        one.derived = output;
    } else if (verdict.skip != Skip::kNone) {
      one = {Fate::kDoesNotParse, OneLine(FirstLine(verdict.first->message), 200)};
    } else {
      const Violation& worst = verdict.violations[0];
      one = {worst.oracle == Oracle::kRejectsValid ? Fate::kRejected : Fate::kFails, worst.note,
             AcceptedPart(judge, text)};
    }
  }
  return all;
}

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
  std::optional<SeedOutcome> failure;  // What an earlier run made of it.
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

void SeedSupply::Record(uint32_t index, int64_t seed, const SeedOutcome& outcome) {
  const std::lock_guard lock(mutex_);
  if (seeds_[index].opened) return;
  seeds_[index] = {true, outcome.fate, seed, outcome.derived.value_or(0)};
  if (outcome.fate == Fate::kFormatted) {
    ++counts_.formatted;
    if (!outcome.message.empty() && ++counts_.unvalidated <= kMaxWarnings)
      counts_.why_unvalidated.emplace_back(files_[index].path, outcome.message);
    return;
  }
  if (first_failure_.empty()) first_failure_ = files_[index].path + ": " + outcome.message;
  if (outcome.fate == Fate::kDoesNotParse) {
    Warn(++counts_.unparsable,
         fmt::format("{} does not parse: {}", files_[index].path, outcome.message));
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
    unknown.text = ReadSeed(file.lang->language(), file.path);
  } catch (const Error& error) {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(seeds_[index].opened, true))
      Warn(++counts_.unusable, fmt::format("left out: {}", error.what()));
    return std::nullopt;
  }
  const std::optional<SeedOutcome> known = db_.With([&](Database& db) {
    unknown.seed =
        StoreSeed(db, file.lang->language().name(), Origin::kWritten, file.name(), unknown.text);
    MarkSeen(db, context_.build, unknown.seed);
    return LoadSeedOutcome(db, context_.build, unknown.seed);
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
  judge.target.CheckUnchanged();
  for (size_t i = 0; i < unknown.size(); ++i) {
    SeedOutcome outcome{prepared[i].fate, prepared[i].message};
    db_.Transact([&](Database& db) {
      if (const std::optional<std::string>& derived = prepared[i].derived) {
        const Origin origin =
            outcome.fate == Fate::kFormatted ? Origin::kFormatted : Origin::kAcceptedPart;
        outcome.derived = StoreSeed(db, judge.lang.language().name(), origin,
                                    files_[unknown[i].index].name(), *derived);
      }
      StoreSeedOutcome(db, context_.build, unknown[i].seed, outcome);
      outcome = LoadSeedOutcome(db, context_.build, unknown[i].seed).value_or(outcome);
    });
    Record(unknown[i].index, unknown[i].seed, outcome);
  }
}

std::vector<FileSeeds> SeedSupply::Open(Judges& judges, std::span<const uint32_t> indices) {
  std::map<const TargetLanguage*, std::vector<Unknown>> unknown;
  // A target that fails on a trivial sample as well gets no benefit of the doubt.
  const auto& sample = judges.For(*files_[indices[0]].lang).programs.of_sample;
  for (const uint32_t index : indices) {
    if (std::optional<Unknown> file = Load(index, sample.ok()))
      unknown[files_[index].lang].push_back(std::move(*file));
  }
  for (const auto& [lang, files] : unknown) Settle(judges.For(*lang), files);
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
