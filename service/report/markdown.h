// Markdown, in which inputs and outputs stay text whatever they hold.
#pragma once

#include <string>

#include "service/run/run.h"

namespace fuzzd {

// As code on one line, cut if it is long; the second for a table.
std::string MarkdownCode(std::string_view text);
std::string MarkdownCell(std::string_view text);
// As prose on one line.
std::string MarkdownWords(std::string_view text);
// As a relative URI.
std::string EscapePath(std::string_view path);
std::string MarkdownLink(std::string_view words, std::string_view path);
std::string MarkdownFence(std::string_view text, std::string_view language);
// A heading and a fenced block.
std::string MarkdownSection(std::string_view title, std::string_view text,
                            std::string_view language = "");

// For a CI job's summary page.
std::string JobSummary(const RunReport& report);

}  // namespace fuzzd
