// Markdown, in which inputs and outputs stay text whatever they hold.
#pragma once

#include <string>
#include "service/session/demonstration.h"
#include "service/session/run.h"

namespace fuzzd {

// A heading and a fenced block.
std::string MarkdownSection(std::string_view title, std::string_view text,
                            std::string_view language = "");

// Ready for the target's own tracker.
std::string BugReport(const Demonstration& shown);

// For a CI job's summary page.
std::string JobSummary(const RunReport& report);

}  // namespace fuzzd
