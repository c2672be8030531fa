// Rules about a suite as a whole. Each reports what it finds, and throws if its own file is
// unusable.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/conformance/collection.h"

namespace fuzzd {

// One gate while it runs: what it looks at, and where its problems go.
struct SuiteGate {
  std::string name;
  const Suite& suite;
  const Collection& collection;
  Problems& problems;

  template <typename... Args>
  Problem& Report(const Location& place, fmt::format_string<Args...> format, Args&&... args) const {
    return problems.emplace_back(
        Problem{name, place, fmt::format(format, std::forward<Args>(args)...)});
  }

  // A gate whose own file is unusable fails, and the others still run.
  template <typename Check, typename... Args>
  void Apply(const Path& file, Check check, Args&&... args) const {
    try {
      check(*this, std::forward<Args>(args)...);
    } catch (const Error& error) {
      Report(Location::Of(error, file), "{}", error.what());
    }
  }
};

// lists.cc. The registry, the uncovered ids, the codes and the records have one entry a line.
struct ListEntry {
  std::string text;  // The whole line, trimmed.
  std::string id;    // Its first word.
  Location place;
};

// Empty if there is no path.
std::vector<ListEntry> ReadList(const Path& file);

// catalogue.cc
void CheckCatalogue(const SuiteGate& gate, const Path& folder, const Path& page);

// registry.cc. A case that may not have expect=fail gets a fault.
void CheckExpectedFailures(const SuiteGate& gate, std::vector<Fixture>& fixtures);

// requirements.cc
void CheckRequirementIds(const SuiteGate& gate);
void CheckDocs(const SuiteGate& gate);
void CheckMilestones(const SuiteGate& gate);
// Only the whole suite shows that a code has no case.
void CheckCodes(const SuiteGate& gate, bool is_whole);

// decisions.cc. The gates are for a suite that has `decisions`.
void CheckDecisions(const SuiteGate& gate);
void CheckVariants(const SuiteGate& gate, const Options& options);

struct IndexEntry {
  std::string id;
  std::string verdict;
  std::vector<std::pair<std::string, std::string>> links;  // Each a text and where it leads.
};
// Without an inventory, of the decisions that the cases name.
std::vector<IndexEntry> IndexDecisions(const Suite& suite, const Collection& collection);

// provenance.cc
void CheckDeviations(const SuiteGate& gate);
void CheckOrigins(const SuiteGate& gate);
void CheckReasons(const SuiteGate& gate);

// A metric that is meant to differ from the reference's.
struct Deviation {
  std::string case_id;
  std::string metric;
  double value = 0;
  Location place;
};
// Empty if there is no path.
std::vector<Deviation> ReadDeviations(const Path& file);

// ratchets.cc. A ratchet is a figure that may only get better.
struct RatchetReading {
  std::string name;
  bool is_floor = false;
  double value = 0;
  std::optional<double> recorded;

  std::string_view keep() const { return is_floor ? "floor" : "ceiling"; }
};

// Needs no tool.
void CheckExemptions(const SuiteGate& gate);
// With `records`, also writes the figures that are better or new.
std::vector<RatchetReading> CheckRatchets(const SuiteGate& gate, bool records, const Stop& stop);

}  // namespace fuzzd
