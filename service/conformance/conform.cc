#include "service/conformance/conform.h"

#include <algorithm>
#include <array>
#include <atomic>

#include "service/conformance/bless.h"
#include "service/conformance/case_language.h"
#include "service/conformance/gates.h"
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

// A gate whose own file is unusable fails, and the others still run.
void ApplyGate(const std::string& gate, const Path& file, Problems& problems,
               const std::function<void()>& check) {
  try {
    check();
  } catch (const Error& error) {
    problems.push_back({gate, Location::Of(error, file), error.what()});
  }
}

void CheckWholeSuite(const Suite& suite, const Collection& all, const SuiteTarget& target,
                     Problems& problems) {
  for (const auto& entry : suite.catalogues)
    ApplyGate("catalogue", entry.second, problems,
              [&] { CheckCatalogue(entry.first, entry.second, all, problems); });
  if (suite.decisions) {
    const DecisionRules& rules = *suite.decisions;
    ApplyGate("decisions", rules.inventory, problems,
              [&] { CheckDecisions(suite, rules, all, problems); });
    const Options options = target.spec().options;
    ApplyGate("options", suite.config, problems,
              [&] { CheckVariants(rules, options, all, problems); });
  }
  CheckRequirementsHaveCases(all, problems);
  ApplyGate("deviations", suite.deviations, problems,
            [&] { CheckDeviations(suite, all, problems); });
  ApplyGate("origins", suite.origins, problems, [&] { CheckOrigins(suite, all, problems); });
  ApplyGate("reasons", suite.reasons, problems, [&] { CheckReasons(suite, all, problems); });
  CheckExemptions(suite, problems);
}

// A known fault is in the target. One that is in the case, or a missing tool, is not excused.
void SettleExpectedFailure(const Fixture& fixture, TrialResult& result) {
  const bool fails = std::erase_if(result.failures, [](const Failure& failure) {
                       return failure.check != "unchanged" && !failure.blames_setup;
                     }) > 0;
  if (fails) result.skip_reason.clear();
  if (!fails && result.failures.empty() && result.skip_reason.empty())
    result.failures.push_back({"expect-fail",
                               "it passes now; remove expect=fail, and its line in the registry",
                               fixture.place.line});
}

TrialResult Try(const Suite& suite, const Fixture& fixture, Variants* variants, Workbench* bench,
                bool blesses, const Stop& stop) {
  FixtureTrial trial(suite, fixture, variants, bench, blesses, stop);
  if (fixture.input && !trial.KnowsLanguage()) {
    trial.Fail("language",
               fmt::format("'{}' is none of the target's languages ({})", fixture.input->language,
                           Join(variants->target().spec().languages, ", ")));
    return trial.result();
  }
  fixture.check(trial);
  if (fixture.expects_failure) SettleExpectedFailure(fixture, trial.result());
  return std::move(trial.result());
}

// `target` is null if none of them has an input.
void RunCases(const Suite& suite, const Target* target, const ConformOptions& options, Stop& stop,
              const std::vector<CaseResult*>& cases) {
  std::optional<Variants> variants;
  if (target != nullptr) variants.emplace(*target, nullptr);
  std::atomic<size_t> next = 0;
  RunThreads(std::min<int>(options.jobs, std::ssize(cases)), stop, [&](int /*thread*/) {
    std::optional<Workbench> bench;
    if (variants) bench.emplace(*variants, stop);
    for (size_t i = next++; i < cases.size(); i = next++) {
      static_cast<TrialResult&>(*cases[i]) =
          Try(suite, cases[i]->fixture, variants ? &*variants : nullptr, bench ? &*bench : nullptr,
              options.blesses, stop);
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

void CheckRequirementsPass(SuiteReport& report) {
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
    if (!passes)
      report.problems.push_back({"requirements", requirement.place,
                                 requirement.id + " is active, and has no passing case",
                                 lacks_only_tools});
  }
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
  const auto holds_it = [&](const Path& folder) {
    return std::ranges::any_of(files, [&](const Path& file) { return IsWithin(file, folder); });
  };
  const std::string names = Join({fixture.id, fixture.place.file, Join(fixture.decisions, "\n"),
                                  Join(fixture.requirements, "\n")},
                                 "\n");
  const auto names_it = [&](const std::string& filter) { return HasText(names, filter); };
  return (within.empty() || std::ranges::any_of(within, holds_it)) &&
         (filters.empty() || std::ranges::any_of(filters, names_it));
}

std::string_view NameOf(CaseStatus status) {
  static constexpr std::array<std::string_view, 3> kNames = {"pass", "fail", "skip"};
  return kNames[static_cast<size_t>(status)];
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
  Problems& problems = report.problems;
  CheckChoices(target, collection.fixtures);
  ApplyGate("registry", suite.expected_failures, problems,
            [&] { CheckExpectedFailures(suite, collection, problems); });
  for (const Fixture& fixture : collection.fixtures) {
    if (!options.Chooses(fixture)) continue;
    report.cases.push_back(
        {{fixture.faults, options.only_checks ? "--check runs nothing" : ""}, fixture});
  }
  if (!options.only_checks) RunByLanguage(suite, target, options, stop, report.cases);
  report.blessed = Bless(report.cases);
  AddWarnings(report);

  CheckRequirementIds(collection, problems);
  ApplyGate("docs", {}, problems, [&] { CheckDocs(collection, problems); });
  CheckMilestones(suite, collection, problems);
  ApplyGate("codes", suite.codes, problems,
            [&] { CheckCodes(suite, collection, options.is_whole(), problems); });
  report.matrix = MatrixOf(collection.requirements, report.cases);
  if (options.is_whole()) CheckWholeSuite(suite, collection, target, problems);
  if (options.is_whole() && !options.only_checks) {
    CheckRequirementsPass(report);
    report.ratchets = CheckRatchets(suite, options.records, stop, problems);
  }
  for (Problem& problem : problems) problem.is_warning &= !options.strict;
  return report;
}

}  // namespace fuzzd
