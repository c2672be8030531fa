#include "service/conformance/conform.h"

#include <algorithm>
#include <atomic>

#include "service/conformance/case_language.h"
#include "service/system/log.h"
#include "service/system/threads.h"

namespace fuzzd {
namespace {

void CheckChoices(const SuiteTarget& target, std::vector<Fixture>& fixtures) {
  std::optional<Options> options;
  for (Fixture& fixture : fixtures) {
    for (const auto& [line, choice] : fixture.choices) {
      if (choice.empty()) continue;
      if (!options) options = target.spec().options.WithAnyValue();
      try {
        options->ArgsFor(choice);
      } catch (const NotFound& error) {
        fixture.faults.push_back(
            {"malformed",
             fmt::format("unknown key or value: {} (see `options` in the target's config)",
                         error.what()),
             line});
      }
    }
  }
}

// A known fault is in the target. One that is in the case, or a missing tool, is not excused.
void SettleExpectedFailure(const Fixture& fixture, TrialResult& result) {
  const bool fails = std::erase_if(result.failures, std::not_fn(&Failure::blames_setup)) > 0;
  if (fails) result.skip_reason.clear();
  if (!fails && result.failures.empty() && result.skip_reason.empty())
    result.failures.push_back({"expect-fail",
                               "it passes now; remove expect=fail, and its line in the registry",
                               fixture.place.line});
}

TrialResult Try(const Suite& suite, const Fixture& fixture, Judges* judges, bool blesses,
                const Stop& stop) {
  FixtureTrial trial(suite, fixture, judges, blesses, stop);
  if (fixture.input && !trial.KnowsLanguage()) {
    trial.Fail("language",
               fmt::format("'{}' is none of the target's languages ({})", fixture.input->language,
                           Join(judges->target().spec().languages, ", ")));
    return trial.result();
  }
  fixture.check(trial);
  if (fixture.expects_failure) SettleExpectedFailure(fixture, trial.result());
  return std::move(trial.result());
}

// `target` is null if none of them has an input.
void RunCases(const Suite& suite, const Target* target, const ConformOptions& options, Stop& stop,
              const std::vector<CaseResult*>& cases) {
  std::atomic<size_t> next = 0;
  RunThreads(std::min<int>(options.jobs, std::ssize(cases)), stop, [&](int /*thread*/) {
    std::optional<Judges> judges;
    if (target != nullptr) judges.emplace(*target, stop);
    for (size_t i = next++; i < cases.size(); i = next++) {
      static_cast<TrialResult&>(*cases[i]) =
          Try(suite, cases[i]->fixture, judges ? &*judges : nullptr, options.blesses, stop);
      if (i % 16 == 15) ShowProgress(fmt::format("{} of {} cases", i + 1, cases.size()));
    }
  });
  ClearProgress();
  stop.Check();
}

void RunByLanguage(const Suite& suite, const SuiteTarget& source, const ConformOptions& options,
                   Stop& stop, std::vector<CaseResult>& cases) {
  const Target* target = nullptr;
  std::map<std::string, std::vector<CaseResult*>> by_keys;
  for (CaseResult& one : cases) {
    const std::optional<FixtureInput>& input = one.fixture.input;
    if (!one.failures.empty()) continue;
    if (input && target == nullptr) target = &source.target();
    by_keys[input ? KeysForLanguage(*target, input->language) : ""].push_back(&one);
  }
  for (const auto& [keys, some] : by_keys) {
    std::optional<Target> adjusted;
    if (!keys.empty() && target != nullptr)
      adjusted.emplace(target->spec().With(keys), target->pin());
    RunCases(suite, adjusted ? &*adjusted : target, options, stop, some);
  }
  for (CaseResult& one : cases) {
    if (options.strict && !one.blessings.empty() && !one.warnings.empty())
      one.failures.push_back({"meaning", one.warnings[0], one.fixture.place.line});
  }
}

std::vector<MatrixRow> MatrixOf(const std::vector<Requirement>& requirements,
                                const std::vector<CaseResult>& cases) {
  std::multimap<std::string, const CaseResult*> linked;
  for (const CaseResult& one : cases) {
    for (const std::string& id : one.fixture.requirements) linked.emplace(id, &one);
  }
  std::vector<MatrixRow> matrix;
  for (const Requirement& requirement : requirements) {
    MatrixRow& row = matrix.emplace_back(MatrixRow{requirement});
    for (auto [link, end] = linked.equal_range(requirement.id); link != end; ++link) {
      const CaseResult& one = *link->second;
      const bool is_known_fault = one.fixture.expects_failure && one.status() == CaseStatus::kPass;
      const CaseStatus status = is_known_fault ? CaseStatus::kSkip : one.status();
      row.cases.push_back(one.fixture.id);
      if (row.result != CaseStatus::kFail && (!row.result || status != CaseStatus::kSkip))
        row.result = status;
    }
  }
  return matrix;
}

void CheckRequirementsHaveCases(const SuiteGate& gate, const SuiteReport& report) {
  for (const MatrixRow& row : report.matrix) {
    if (row.requirement.is_active() && row.cases.empty())
      gate.Report(row.requirement.place, "{} is active, and has no case", row.requirement.id);
  }
}

void CheckRequirementsPass(const SuiteGate& gate, const SuiteReport& report) {
  for (const MatrixRow& row : report.matrix) {
    const Requirement& requirement = row.requirement;
    if (!requirement.is_active() || !row.result || row.result == CaseStatus::kPass) continue;
    bool passes = false;
    bool lacks_only_tools = true;
    for (const CaseResult& one : report.cases) {
      if (!Contains(one.fixture.requirements, requirement.id)) continue;
      passes |= one.status() == CaseStatus::kPass && !one.fixture.expects_failure;
      lacks_only_tools &= one.status() == CaseStatus::kSkip && one.fixture.form != CaseForm::kTest;
    }
    if (passes) continue;
    gate.Report(requirement.place, "{} is active, and has no passing case", requirement.id)
        .is_warning = lacks_only_tools;
  }
}

// Those that come after the cases have run.
void ApplyGates(const Suite& suite, const Collection& collection, const SuiteTarget& target,
                const ConformOptions& options, const Stop& stop, SuiteReport& report) {
  const auto named = [&](const char* name) {
    return SuiteGate{name, suite, collection, report.problems};
  };
  CheckRequirementIds(named("requirements"));
  named("docs").Apply({}, CheckDocs);
  CheckMilestones(named("milestones"));
  named("codes").Apply(suite.codes, CheckCodes, options.is_whole());
  if (!options.is_whole()) return;

  for (const auto& [folder, page] : suite.catalogues)
    named("catalogue").Apply(page, CheckCatalogue, folder, page);
  if (suite.decisions) {
    named("decisions").Apply(suite.decisions->inventory, CheckDecisions);
    named("options").Apply(suite.config, CheckVariants, target.spec().options);
  }
  CheckRequirementsHaveCases(named("requirements"), report);
  named("deviations").Apply(suite.deviations, CheckDeviations);
  named("origins").Apply(suite.origins, CheckOrigins);
  named("reasons").Apply(suite.reasons, CheckReasons);
  CheckExemptions(named("ratchet"));
  if (options.only_checks) return;

  CheckRequirementsPass(named("requirements"), report);
  report.ratchets = CheckRatchets(named("ratchet"), options.records, stop);
}

void AddWarnings(SuiteReport& report) {
  Strings seen;
  for (const CaseResult& one : report.cases) {
    for (const std::string& warning : one.warnings) {
      if (Contains(seen, warning)) continue;
      seen.push_back(warning);
      report.problems.push_back({"fixtures", one.fixture.place, warning, true});
    }
  }
}

}  // namespace

bool ConformOptions::Chooses(const Fixture& fixture) const {
  Paths files = fixture.files;
  files.push_back(fixture.place.file);
  const auto is_within = [&](const Path& file) { return IsWithinAny(file, within); };
  const std::string names = Join({fixture.id, fixture.place.file, Join(fixture.decisions, "\n"),
                                  Join(fixture.requirements, "\n")},
                                 "\n");
  const auto names_it = [&](const std::string& filter) { return HasText(names, filter); };
  return (within.empty() || std::ranges::any_of(files, is_within)) &&
         (filters.empty() || std::ranges::any_of(filters, names_it));
}

CaseStatus CaseResult::status() const {
  if (!failures.empty()) return CaseStatus::kFail;
  return skip_reason.empty() ? CaseStatus::kPass : CaseStatus::kSkip;
}

int64_t SuiteReport::Count(CaseStatus status) const {
  return std::ranges::count(cases, status, &CaseResult::status);
}

int64_t SuiteReport::CountErrors() const {
  return std::ranges::count(problems, false, &Problem::is_warning);
}

SuiteReport Conform(const Suite& suite, Collection collection, const SuiteTarget& target,
                    const ConformOptions& options, Stop& stop) {
  SuiteReport report{.suite = suite.name, .problems = std::move(collection.problems)};
  CheckChoices(target, collection.fixtures);
  const SuiteGate registry{"registry", suite, collection, report.problems};
  registry.Apply(suite.expected_failures, CheckExpectedFailures, collection.fixtures);
  for (const Fixture& fixture : collection.fixtures) {
    if (!options.Chooses(fixture)) continue;
    report.cases.push_back(
        {{fixture.faults, options.only_checks ? "--check runs nothing" : ""}, fixture});
  }
  if (!options.only_checks) RunByLanguage(suite, target, options, stop, report.cases);
  report.blessed = Bless(report.cases);
  AddWarnings(report);
  report.matrix = MatrixOf(collection.requirements, report.cases);
  ApplyGates(suite, collection, target, options, stop, report);
  for (Problem& problem : report.problems) problem.is_warning &= !options.strict;
  return report;
}

}  // namespace fuzzd
