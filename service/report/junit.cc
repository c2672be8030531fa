#include "service/report/junit.h"

#include <absl/strings/str_replace.h>
#include "generators/base/error.h"
#include "service/report/text.h"

namespace fuzzd {
namespace {

std::string Escaped(std::string_view text) {
  return absl::StrReplaceAll(Printable(text), {{"&", "&amp;"},
                                               {"<", "&lt;"},
                                               {">", "&gt;"},
                                               {"\"", "&quot;"},
                                               {"\xEF\xBF\xBE", "\\ufffe"},
                                               {"\xEF\xBF\xBF", "\\uffff"}});
}

// `element` is "failure" or "skipped".
std::string Cases(const std::vector<Finding>& findings, std::string_view element,
                  std::string_view why) {
  std::string xml;
  for (const Finding& finding : findings) {
    xml += fmt::format(
        "  <testcase classname=\"{}.{}\" name=\"{}\">\n    <{} message=\"{}\">{}</{}>\n  "
        "</testcase>\n",
        Escaped(finding.target), NameOf(finding.oracle), finding.id, element,
        Escaped(fmt::format("{}{}", why, finding.summary)),
        Escaped(fmt::format("{}\n{}\nfuzzctl repro {}", finding.label, finding.minimal.input,
                            finding.id)),
        element);
  }
  return xml;
}

std::string ErrorElement(std::string_view cause) {
  return fmt::format(R"(<error message="{}"/>)", Escaped(cause));
}

}  // namespace

std::string JUnitOfError(std::string_view cause) {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="fuzzd run" tests="1" failures="0" errors="1" skipped="0">
  <testcase classname="fuzzd" name="sweep">{}</testcase>
</testsuite>
)",
                     ErrorElement(cause));
}

std::string JUnitReport(const RunReport& report) {
  const Gate& gate = report.gate;
  const size_t failures = gate.failing.size() + gate.stale.size();
  const size_t skipped = gate.known.size() + gate.in_reference.size() + gate.ignored.size();
  std::string error = report.set_aside.empty() ? "" : "chunks are set aside";
  if (report.interrupted) error = "the run was stopped by a signal";
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="fuzzd {0}" tests="{1}" failures="{2}" errors="{6}" skipped="{3}" time="{4:.1f}">
  <testcase classname="{0}" name="sweep" time="{4:.1f}">{7}<system-out>{5}</system-out></testcase>
)",
                     Escaped(report.context.target), 1 + failures + skipped, failures, skipped,
                     report.time.count(), Escaped(Join(SummaryLines(report), "\n")),
                     error.empty() ? 0 : 1, error.empty() ? "" : ErrorElement(error)) +
         Cases(gate.failing, "failure", "") +
         Cases(gate.stale, "failure", "remove from the baseline, as it no longer reproduces: ") +
         Cases(gate.known, "skipped", "known: ") +
         Cases(gate.in_reference, "skipped", "in the reference too: ") +
         Cases(gate.ignored, "skipped", "ignored: ") + "</testsuite>\n";
}

}  // namespace fuzzd
