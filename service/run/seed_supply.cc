#include "service/run/seed_supply.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "generators/base/edit.h"
#include "generators/base/error.h"
#include "generators/syntax/declaration_runs.h"
#include "generators/syntax/sections.h"
#include "generators/syntax/seed.h"
#include "service/lanes/choices.h"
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

// Whether a file's verdict leaves its probes something to be compared with.
bool CanBeProbed(const Verdict& verdict) {
  return verdict.skip == Skip::kNone &&
         std::ranges::none_of(verdict.violations, &Violation::SpoilsSeed);
}

std::optional<std::string> AcceptedPart(Judge& judge, const std::string& text) {
  const DeclarationRuns runs(Seed(judge.lang.language(), text));
  std::vector<Case> alone;
  for (std::string& one : runs.EachAlone())
    alone.push_back({.input = std::move(one), .only_screens = true});
  const std::vector<Verdict> verdicts = judge.Run(alone);
  if (std::ranges::none_of(verdicts, CanBeProbed)) return std::nullopt;
  const Case rest{.input = runs.Keeping([&](size_t run) { return CanBeProbed(verdicts[run]); }),
                  .only_screens = true};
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
  Portion portion;
  int64_t seed = 0;
  std::string text;
  Choice choice;
  std::optional<SeedOutcome> failure;  // What an earlier run made of it.
};

SeedSupply::SeedSupply(SharedDatabase& db, const RunContext& context, std::vector<CorpusFile> files)
    : db_(db),
      context_(context),
      files_(std::move(files)),
      counted_(files_.size()),
      counts_{std::ssize(files_)} {}

FileCounts SeedSupply::counts() const {
  const std::lock_guard lock(mutex_);
  return counts_;
}

const CorpusFile& SeedSupply::file(uint32_t index) const {
  if (index < files_.size()) return files_[index];
  const std::lock_guard lock(mutex_);
  return kept_[index - files_.size()];
}

Portion SeedSupply::AddKept(const TargetLanguage& lang, const SeedRecord& seed) {
  const std::lock_guard lock(mutex_);
  kept_.push_back({seed.path, 0, static_cast<uint32_t>(seed.bytes.size()), &lang, true});
  return {static_cast<uint32_t>(files_.size() + kept_.size() - 1), seed.id};
}

void SeedSupply::Record(const Unknown& unknown, const SeedOutcome& outcome) {
  const uint32_t index = unknown.portion.file;
  const std::lock_guard lock(mutex_);
  seeds_.try_emplace(unknown.portion, FileSeeds{outcome.fate, unknown.seed,
                                                outcome.derived.value_or(0), unknown.choice});
  if (index >= files_.size() || counted_[index]) return;
  counted_[index] = true;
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

std::optional<CorpusInput> SeedSupply::Read(uint32_t file) {
  try {
    return ReadInput(files_[file]);
  } catch (const Error& error) {
    const std::lock_guard lock(mutex_);
    seeds_.try_emplace({file});
    if (!counted_[file]) Warn(++counts_.unusable, fmt::format("left out: {}", error.what()));
    counted_[file] = true;
    return std::nullopt;
  }
}

std::vector<Portion> SeedSupply::Cut(uint32_t file) {
  if (files_[file].size <= kLargestUncutSeed) return {{file}};
  const std::lock_guard lock(cutting_);
  if (sections_.contains(file)) return sections_[file].portions;
  const Language& language = files_[file].lang->language();
  const CorpusInput input = Read(file).value_or(CorpusInput());
  const Strings texts = CutIntoSections(language, input.text);
  Sections sections{.choice = input.choice};
  db_.Transact([&](Database& db) {
    for (const std::string& text : texts)
      sections.portions.push_back(
          {file, StoreSeed(db, language.name(), Origin::kSection, files_[file].name(), text)});
  });
  if (texts.empty()) sections.portions = {{file}};
  return (sections_[file] = std::move(sections)).portions;
}

Choice SeedSupply::Accepted(Judges& judges, const TargetLanguage& lang, const Choice& choice) {
  std::unique_lock lock(mutex_);
  if (const auto known = accepted_.find({&lang, choice}); known != accepted_.end())
    return known->second;
  lock.unlock();
  const Choice accepted = AcceptedOptions(judges, lang, choice);
  for (const auto& option : choice) {
    if (!accepted.contains(option.first))
      LogOnce(fmt::format("warning: {} is left out, as {} fails on a sample with it",
                          NameOf(Choice{option}), context_.target));
  }
  lock.lock();
  return accepted_[{&lang, choice}] = accepted;
}

// Returns it if the target has yet to format it.
std::optional<SeedSupply::Unknown> SeedSupply::Load(Judges& judges, Portion portion,
                                                    bool trusts_state) {
  const CorpusFile& file = this->file(portion.file);
  if (const std::lock_guard lock(mutex_); seeds_.contains(portion)) return std::nullopt;
  std::optional<CorpusInput> input;
  if (portion.section == 0) {
    input = Read(portion.file);
  } else {
    const std::lock_guard lock(cutting_);
    input = {db_.With([&](Database& db) { return LoadSeed(db, portion.section).bytes; }),
             sections_[portion.file].choice};
  }
  if (!input) return std::nullopt;
  Unknown unknown{portion, portion.section, std::move(input->text),
                  Accepted(judges, *file.lang, input->choice)};
  const std::optional<SeedOutcome> known = db_.With([&](Database& db) {
    if (portion.section == 0)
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
  Record(unknown, *known);
  return std::nullopt;
}

void SeedSupply::Settle(Judge& judge, std::vector<Unknown> unknown) {
  // A failure may have been an accident, such as a stall, so each run tries such a file once more.
  std::erase_if(unknown, [&](const Unknown& file) {
    if (!file.failure || CanBeProbed(judge.RunOne({file.text}, {.ask = {.fresh = true}})))
      return false;
    Record(file, *file.failure);
    return true;
  });
  Strings texts;
  for (const Unknown& file : unknown) texts.push_back(file.text);
  const std::vector<Preparation> prepared = Prepare(judge, texts);
  judge.target.CheckUnchanged();
  for (size_t i = 0; i < unknown.size(); ++i) {
    SeedOutcome outcome{prepared[i].fate, prepared[i].message};
    const std::string name = file(unknown[i].portion.file).name();
    db_.Transact([&](Database& db) {
      if (const std::optional<std::string>& derived = prepared[i].derived) {
        const Origin origin =
            outcome.fate == Fate::kFormatted ? Origin::kFormatted : Origin::kAcceptedPart;
        outcome.derived = StoreSeed(db, judge.lang.language().name(), origin, name, *derived);
      }
      StoreSeedOutcome(db, context_.build, unknown[i].seed, outcome);
      outcome = LoadSeedOutcome(db, context_.build, unknown[i].seed).value_or(outcome);
    });
    Record(unknown[i], outcome);
  }
}

std::vector<FileSeeds> SeedSupply::Open(Judges& judges, std::span<const Portion> portions) {
  if (portions.empty()) return {};
  std::map<std::pair<const TargetLanguage*, Choice>, std::vector<Unknown>> unknown;
  // A target that fails on a trivial sample as well gets no benefit of the doubt.
  const bool works = file(portions[0].file).lang->programs(judges.stop()).of_sample.ok();
  for (const Portion portion : portions) {
    if (std::optional<Unknown> one = Load(judges, portion, works))
      unknown[{file(portion.file).lang, one->choice}].push_back(std::move(*one));
  }
  for (const auto& [key, alike] : unknown) {
    judges.Trim();
    Settle(judges.For(key.first->language().name(), ArgsUnder(key.first->spec(), key.second)),
           alike);
  }
  CheckHealth(works ? kFilesToJudgeEarly : 1);

  const std::lock_guard lock(mutex_);
  std::vector<FileSeeds> opened;
  for (const Portion portion : portions) opened.push_back(seeds_.at(portion));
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
