// All that a fuzzctl command line can say, and what the commands share.
#pragma once

#include <optional>
#include <string>
#include "service/conformance/conform.h"
#include "service/session/config.h"
#include "service/session/targets.h"

namespace fuzzd {

inline constexpr int kExitPassed = 0;
inline constexpr int kExitFindings = 1;
inline constexpr int kExitError = 2;

struct Listing;

struct ConformRequest {
  ConformOptions options;
  std::string suite;
  bool identical = false;
  bool index = false;
  std::string seeds;
  std::string catalogue;
  Strings requirements;
  Strings tests;
  Strings closed;
  std::string since;

  bool OnlyLists() const { return identical || index || !seeds.empty(); }
};

struct Request {
  Clock::time_point start = Clock::now();
  std::string state = ".fuzzd";
  std::string config_file;
  bool json = false;
  std::string server;
  std::string token_file;
  TargetChoice target;
  Strings operands;  // Paths, labels or ids.
  int jobs = 0;      // 0 for every core.

  // run
  Strings lanes;
  std::string budget;
  bool exact = false;
  std::optional<int64_t> pairs_cap;
  std::string half;
  std::optional<uint64_t> seed;
  std::optional<int> shrink_percent;
  std::string baseline;
  std::string against;
  bool only_new = false;
  std::string junit;
  std::string summary;

  // run, worker
  FleetSettings fleet;
  std::string lease;

  Strings vary;
  bool keeps_projects = false;

  // run, generate, compare
  std::optional<uint32_t> count;
  std::optional<int> depth;
  std::optional<int> size;
  std::optional<double> comment_rate;
  bool no_comments = false;
  MatrixSelection cells;

  // findings
  bool labels = false;
  std::string by;
  std::optional<size_t> sample;
  std::optional<size_t> limit;
  std::string oracle;
  bool all = false;

  // repro, report, promote, worker
  std::string pin;
  bool input = false;
  bool minimal = false;
  bool twin = false;
  std::string out;
  std::string name;

  // Triage, baseline, pins
  std::string reason;
  bool undo = false;
  std::optional<int> keep;

  // compare
  TargetChoice reference;
  Strings translate;
  std::optional<double> floor;
  std::string snapshots;
  std::string ledger;

  ConformRequest conform;

  Path ConfigPath() const { return config_file.empty() ? "fuzzd.toml" : config_file; }
  // The config file, under the flags that override it.
  Config LoadConfig() const;
  // Makes no state if there is none.
  Database OpenState() const { return Database::OfState(state, false); }
  TargetSpec Spec(const Config& config, Prefer prefer) const;
  // For commands that only filter by --target, where a misspelt name would look like no findings.
  void CheckTargetName(Database& db) const;
  // For a command that does not sweep: its flags must not change what later commands replay on.
  PinUse UseOfPin() const { return target.Alters() ? PinUse::kOnce : PinUse::kLatest; }
  int Jobs() const;
  FleetSettings Fleet() const;
  std::optional<Seconds> Budget() const;
  // Empty with --undo.
  std::optional<std::string> IgnoreReason() const;
  std::string NoteText() const;
  // To --summary, or else to the CI job's summary if there is one.
  void AppendSummary(std::string_view markdown) const;
};

// To standard output, with escapes in place of whatever could steer a terminal.
void Print(std::string_view text);
// As they are: the bytes of an input, or text that was made printable and then painted.
void PrintRaw(std::string_view bytes);
int PrintListing(const Request& request, const Listing& listing);
bool UsesColour();

}  // namespace fuzzd
