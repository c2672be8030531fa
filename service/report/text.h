// Plain text for a terminal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "service/finding/demonstration.h"
#include "service/run/run.h"
#include "service/system/json.h"

namespace fuzzd {

// "prettier 3.0.3 (pin 5d41402abc4b)"
std::string NameBuild(std::string_view target, std::string_view version, std::string_view pin);
// The two ends of a long text.
std::string Abridged(std::string_view text);
// Local time, from seconds since 1970.
std::string FormatTime(double time);

// Columns, each as wide as its widest cell.
std::string TextTable(const std::vector<Strings>& rows);

// From a list of FindingJson.
std::string FindingsTable(const Json& findings);
std::string FindingsTable(std::span<const Finding> findings);

// A line that counts the open findings that are not shrunk, if there are any.
std::string UnshrunkNote(int64_t open);
// Until they are shrunk, many findings stand for one bug, and would bury the rest. Takes them out,
// and returns a line that counts the open ones.
std::string LeaveOutUnshrunk(std::vector<Finding>& findings);

// What a run did, a sentence to a line.
Strings SummaryLines(const RunReport& report);
// Names the entries that no longer reproduce, and counts those without a reason.
std::string BaselineNotes(const Gate& gate, const Path& file);

// A text that a demonstration shows.
struct Panel {
  std::string title;
  std::string text;
  bool is_source = true;
};
std::vector<Panel> PanelsOf(const Demonstration& shown);

// One line for each violation, or one that says why there is none.
std::string VerdictText(const Verdict& verdict, std::string_view prefix);
std::string ReplayText(const Reproduction& reproduction, const Demonstration& shown, bool colour);

// `code` is an ANSI graphics code, such as "1;31".
std::string Painted(std::string_view text, std::string_view code, bool colour);
// Also makes it safe to print.
std::string PaintedDiff(std::string_view diff, bool colour);

// Of unshrunk ones.
std::string GroupsTable(std::span<const Finding> groups);
// Leaves the first few of each family, and all regressions. Returns a table that counts the others.
std::string FoldFamilies(std::vector<Finding>& findings);

}  // namespace fuzzd
