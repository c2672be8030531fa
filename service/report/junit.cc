#include "service/report/junit.h"

#include <absl/strings/str_replace.h>
#include <pugixml.hpp>

#include <map>
#include <sstream>

#include "service/report/text.h"

namespace fuzzd {
namespace {

std::string AsXmlText(std::string_view text) {
  return absl::StrReplaceAll(Printable(text),
                             {{"\xEF\xBF\xBE", "\\ufffe"}, {"\xEF\xBF\xBF", "\\uffff"}});
}

pugi::xml_node AddElement(pugi::xml_node parent, const char* name,
                          const std::map<std::string, std::string>& attributes,
                          std::string_view text = "") {
  pugi::xml_node element = parent.append_child(name);
  for (const auto& [key, value] : attributes)
    element.append_attribute(key.c_str()) = AsXmlText(value).c_str();
  if (!text.empty()) element.text() = AsXmlText(text).c_str();
  return element;
}

// Counts the cases of the document's one suite.
std::string FinishSuite(const pugi::xml_document& document) {
  pugi::xml_node suite = document.first_child();
  for (const auto& [count, path] : {std::pair("tests", "*"),
                                    {"failures", "*/failure"},
                                    {"errors", "*/error"},
                                    {"skipped", "*/skipped"}})
    suite.append_attribute(count) = suite.select_nodes(path).size();
  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

std::string JUnitOfSweep(const char* result, std::string_view message) {
  pugi::xml_document document;
  const pugi::xml_node suite = AddElement(document.root(), "testsuite", {{"name", "fuzzd run"}});
  AddElement(AddElement(suite, "testcase", {{"classname", "fuzzd"}, {"name", "sweep"}}), result,
             {{"message", std::string(message)}});
  return FinishSuite(document);
}

}  // namespace

std::string JUnitOfError(std::string_view cause) { return JUnitOfSweep("error", cause); }

std::string JUnitOfNote(std::string_view note) { return JUnitOfSweep("skipped", note); }

std::string JUnitReport(const RunReport& report) {
  const std::string& target = report.context.target;
  const std::string time = fmt::format("{:.1f}", report.time.count());
  pugi::xml_document document;
  const pugi::xml_node suite =
      AddElement(document.root(), "testsuite", {{"name", "fuzzd " + target}, {"time", time}});
  const pugi::xml_node sweep =
      AddElement(suite, "testcase", {{"classname", target}, {"name", "sweep"}, {"time", time}});
  if (const std::string_view why = report.WhyUnfinished(); !why.empty())
    AddElement(sweep, "error", {{"message", std::string(why)}});
  AddElement(sweep, "system-out", {}, Join(SummaryLines(report), "\n"));
  const auto add_cases = [&](const std::vector<Finding>& findings, const char* result,
                             const std::string& why) {
    for (const Finding& one : findings) {
      const std::string group = fmt::format("{}.{}", one.target, NameOf(one.oracle));
      const auto regression = report.gate.regressions.find(one.id);
      const bool regressed = regression != report.gate.regressions.end();
      const Sighting shown =
          regressed ? regression->second : Sighting{.label = one.id, .input = one.minimal};
      AddElement(AddElement(suite, "testcase", {{"classname", group}, {"name", one.id}}), result,
                 {{"message", (regressed ? "regression: " : why) + one.Title()}},
                 fmt::format("{}\n{}\n{}", one.label, shown.input.input,
                             ShellQuote({"fuzzctl", "repro", shown.label})));
    }
  };
  add_cases(report.gate.failing, "failure", "");
  add_cases(report.gate.stale, "failure", "remove from the baseline, as it no longer reproduces: ");
  add_cases(report.gate.known, "skipped", "known: ");
  add_cases(report.gate.in_reference, "skipped", "in the reference too: ");
  add_cases(report.gate.ignored, "skipped", "ignored: ");
  return FinishSuite(document);
}

}  // namespace fuzzd
