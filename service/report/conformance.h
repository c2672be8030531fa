// What a run of suites found, in each form.
#pragma once

#include <span>
#include <string>

#include "service/conformance/conform.h"
#include "service/report/boxes.h"
#include "service/system/json.h"

namespace fuzzd {

using SuiteReports = std::span<const SuiteReport>;

// conformance_json.cc
bool AllPassed(SuiteReports reports);
int64_t CountCases(SuiteReports reports, CaseStatus status);
Json ConformanceJson(SuiteReports reports);

// conformance_text.cc
std::string ConformanceText(SuiteReports reports, Terminal terminal);
std::string ConformanceMarkdown(SuiteReports reports);
std::string IndexMarkdown(const std::vector<IndexEntry>& index);

// report_folder.cc. Throws if the folder holds anything but the reports of an earlier run.
void ClearReportFolder(const Path& folder);
void FillReportFolder(const Path& folder, SuiteReports reports);

}  // namespace fuzzd
