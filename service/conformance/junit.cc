#include <pugixml.hpp>

#include "service/conformance/readers.h"
#include "service/conformance/trial.h"

namespace fuzzd {
namespace {

Fixture TestOf(const pugi::xml_node& test, Location place) {
  const std::string name = test.attribute("name").value();
  const std::string group = test.attribute("classname").value();
  Fixture fixture{.id = group.empty() || group == name ? name : group + "." + name,
                  .form = CaseForm::kTest,
                  .place = std::move(place),
                  .link_name = name};
  const pugi::xml_node failure =
      test.child("failure").empty() ? test.child("error") : test.child("failure");
  const std::string_view given = failure.attribute("message").value();
  const std::string message =
      DescribeFailure("the test failed", given.empty() ? failure.text().get() : given);
  const bool skipped = !test.child("skipped").empty() ||
                       Contains(Strings{"notrun", "disabled"}, test.attribute("status").value());
  fixture.check = [failed = !failure.empty(), message, skipped](FixtureTrial& trial) {
    if (failed) trial.Fail("test", message);
    if (skipped) trial.result().skip_reason = "the test was skipped";
  };
  return fixture;
}

}  // namespace

bool LooksLikeJUnit(std::string_view bytes) {
  return HasText(ReplaceAll(bytes.substr(0, 4096), std::string_view("\0", 1), ""), "<testsuite");
}

std::vector<Fixture> ReadJUnit(const Path& file) {
  std::vector<Fixture> tests;
  Fixture whole{.id = file.filename(), .form = CaseForm::kTest, .place = {file}};
  whole.Read([&] {
    const std::string bytes = ReadFile(file);
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(bytes.data(), bytes.size());
    if (!parsed) FailAt({file, LineNumber(bytes, parsed.offset)}, "{}", parsed.description());
    if (!std::string_view(document.document_element().name()).starts_with("testsuite"))
      FailAt({file, 1}, "not JUnit XML: expected <testsuites> or <testsuite>");
    Location place{file, 1};
    size_t counted = 0;
    for (const pugi::xpath_node& test : document.select_nodes("descendant::testcase")) {
      if (!HasLinks(test.node().attribute("name").value())) continue;
      const size_t offset = std::min<size_t>(test.node().offset_debug(), bytes.size());
      place.line += LineNumber(std::string_view(bytes).substr(counted), offset - counted) - 1;
      counted = offset;
      tests.push_back(TestOf(test.node(), place));
    }
  });
  if (!whole.faults.empty()) return {whole};
  return tests;
}

}  // namespace fuzzd
