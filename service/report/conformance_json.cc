#include "service/report/conformance.h"
#include "service/system/git.h"

namespace fuzzd {
namespace {

Json CaseJson(const std::string& suite, const CaseResult& one) {
  const Fixture& fixture = one.fixture;
  Json failures = Json::array();
  for (const Failure& failure : one.failures) {
    const std::optional<Mismatch>& texts = failure.mismatch;
    failures.push_back(
        {{"check", failure.check},
         {"line", failure.line},
         {"message", failure.message},
         {"diff", texts ? Json(UnifiedDiff(texts->expected, texts->actual)) : Json()}});
  }
  return {{"id", fixture.id},
          {"status", NameOf(one.status())},
          {"suite", suite},
          {"form", NameOf(fixture.form)},
          {"file", fixture.place.file},
          {"line", fixture.place.line},
          {"heading", UnlessEmpty(fixture.heading)},
          {"decisions", fixture.decisions},
          {"requirements", fixture.requirements},
          {"expects_failure", fixture.expects_failure},
          {"skip_reason", one.status() == CaseStatus::kSkip ? Json(one.skip_reason) : Json()},
          {"failures", failures}};
}

Json RowJson(const std::string& suite, const MatrixRow& row) {
  const Requirement& requirement = row.requirement;
  return {{"suite", suite},
          {"id", requirement.id},
          {"area", requirement.area},
          {"level", requirement.level},
          {"statement", requirement.statement},
          {"milestone", UnlessEmpty(requirement.milestone)},
          {"status", NameOf(requirement.status)},
          {"result", row.result_name()},
          {"cases", row.cases}};
}

}  // namespace

bool AllPassed(SuiteReports reports) { return std::ranges::all_of(reports, &SuiteReport::ok); }

int64_t CountCases(SuiteReports reports, CaseStatus status) {
  int64_t count = 0;
  for (const SuiteReport& report : reports) count += report.Count(status);
  return count;
}

Json ConformanceJson(SuiteReports reports) {
  Json json = {{"ok", AllPassed(reports)},
               {"passed", CountCases(reports, CaseStatus::kPass)},
               {"failed", CountCases(reports, CaseStatus::kFail)},
               {"skipped", CountCases(reports, CaseStatus::kSkip)}};
  for (const char* list : {"cases", "problems", "requirements", "ratchets", "blessed"})
    json[list] = Json::array();
  for (const SuiteReport& report : reports) {
    for (const CaseResult& one : report.cases) json["cases"].push_back(CaseJson(report.suite, one));
    for (const Problem& problem : report.problems) {
      json["problems"].push_back({{"suite", report.suite},
                                  {"gate", problem.gate},
                                  {"level", problem.level()},
                                  {"file", problem.place.file},
                                  {"line", problem.place.line},
                                  {"message", problem.message}});
    }
    for (const MatrixRow& row : report.matrix)
      json["requirements"].push_back(RowJson(report.suite, row));
    for (const RatchetReading& reading : report.ratchets) {
      json["ratchets"].push_back({{"suite", report.suite},
                                  {"name", reading.name},
                                  {"keep", reading.keep()},
                                  {"value", reading.value},
                                  {"recorded", OrNull(reading.recorded)}});
    }
    for (const Location& place : report.blessed)
      json["blessed"].push_back({{"file", place.file}, {"line", place.line}});
  }
  return json;
}

}  // namespace fuzzd
