// The flags that several of fuzzctl's commands have. A command with more derives from it.
#pragma once

#include <optional>
#include <string>

#include "service/config/config.h"
#include "service/config/targets.h"
#include "service/report/listings.h"

namespace fuzzd {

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

  std::string budget;
  std::string baseline;
  std::string against;
  std::string summary;
  std::string out;
  std::string reason;
  bool all = false;
  FleetSettings fleet;

  Strings lanes;
  std::optional<uint64_t> seed;
  std::optional<uint32_t> count;
  std::map<std::string, std::string> lane_keys;  // TOML, by lane.

  Path ConfigPath() const { return config_file.empty() ? "fuzzd.toml" : config_file; }
  // The config file, under the flags that override it.
  Config LoadConfig() const;
  // Makes no state if there is none.
  Database OpenState() const { return Database::OfState(state, false); }
  TargetSpec Spec(const Config& config, Prefer prefer) const;
  // For a command that does not sweep: its flags must not change what later commands replay on.
  PinUse UseOfPin() const { return target.Alters() ? PinUse::kOnce : PinUse::kLatest; }
  int Jobs() const;
  std::optional<Seconds> Budget() const;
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
