#include <set>

#include "service/conformance/gates.h"

namespace fuzzd {
namespace {

bool Names(const ListEntry& entry, const Fixture& fixture) {
  // The id of a case may have a space in it, from its file's name.
  return Contains(fixture.decisions, entry.id) || entry.id == Join(fixture.decisions, ",") ||
         (ReplaceAll(entry.text, "\t", " ") + " ").starts_with(fixture.id + " ");
}

}  // namespace

void CheckExpectedFailures(const SuiteGate& gate, std::vector<Fixture>& fixtures) {
  const Suite& suite = gate.suite;
  const std::vector<ListEntry> registry = ReadList(suite.expected_failures);
  std::set<const ListEntry*> used;
  for (Fixture& fixture : fixtures) {
    if (!fixture.expects_failure) continue;
    const auto refuse = [&](std::string message) {
      gate.Report(fixture.place, "{}: {}", fixture.id, message);
      fixture.faults.push_back({"registry", std::move(message), fixture.place.line});
    };
    bool is_registered = false;
    for (const ListEntry& entry : registry) {
      if (!Names(entry, fixture)) continue;
      used.insert(&entry);
      is_registered = true;
    }
    if (suite.IsPublished(fixture.place.file))
      refuse("expect=fail may not stand in a published folder; move the case, or mend the target");
    if (is_registered) continue;
    refuse(suite.expected_failures.empty()
               ? "expect=fail needs a registry; give the suite `expected_failures`"
               : "expect=fail is not in the registry " + suite.expected_failures.string());
  }
  for (const ListEntry& entry : registry) {
    if (!used.contains(&entry))
      gate.Report(entry.place, "{} has no expect=fail case; remove the line", entry.id);
  }
}

}  // namespace fuzzd
