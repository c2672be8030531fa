#include <pugixml.hpp>

#include "service/conformance/readers.h"
#include "service/conformance/requirements.h"
#include "service/conformance/trial.h"

namespace fuzzd {
namespace {

constexpr size_t kMessageWidth = 300;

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
      OneLine(Trim(given.empty() ? failure.text().get() : given), kMessageWidth);
  const bool skipped = !test.child("skipped").empty() ||
                       Contains(Strings{"notrun", "disabled"}, test.attribute("status").value());
  fixture.check = [failed = !failure.empty(), message, skipped](FixtureTrial& trial) {
    if (failed) trial.Fail("test", "the test failed" + (message.empty() ? "" : ": " + message));
    if (skipped) trial.result().skip_reason = "the test was skipped";
  };
  return fixture;
}

class TestFinder : public pugi::xml_tree_walker {
 public:
  TestFinder(std::string_view bytes, const Path& file, std::vector<Fixture>& tests)
      : bytes_(bytes), place_{file, 1}, tests_(tests) {}

  bool for_each(pugi::xml_node& node) override {
    if (std::string_view(node.name()) != "testcase" || !HasLinks(node.attribute("name").value()))
      return true;
    const size_t offset = std::min<size_t>(node.offset_debug(), bytes_.size());
    place_.line += LineNumber(bytes_.substr(counted_), offset - counted_) - 1;
    counted_ = offset;
    tests_.push_back(TestOf(node, place_));
    return true;
  }

 private:
  std::string_view bytes_;
  Location place_;
  size_t counted_ = 0;
  std::vector<Fixture>& tests_;
};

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
    TestFinder finder(bytes, file, tests);
    document.traverse(finder);
  });
  if (!whole.faults.empty()) return {whole};
  return tests;
}

}  // namespace fuzzd
