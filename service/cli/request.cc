#include "service/cli/request.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "generators/base/error.h"
#include "service/report/listings.h"
#include "service/system/threads.h"

namespace fuzzd {

Config Request::LoadConfig() const {
  Config config = Config::Load(ConfigPath(), !config_file.empty());
  if (!baseline.empty()) config.baseline = baseline;
  LaneSettings& settings = config.sweep.settings;
  settings.seed = seed;
  settings.count = count;
  for (const auto& [lane, keys] : lane_keys) settings.Override(lane, keys);
  for (const std::string& lane : lanes)
    config.sweep.lanes.push_back(FindLane(settings, lane)->name);
  return config;
}

TargetSpec Request::Spec(const Config& config, Prefer prefer) const {
  Database db = OpenState();
  TargetChoice choice = target;
  choice.libfuzzer = Contains(lanes, "libfuzzer");
  return ChooseTarget(config, db, choice, prefer);
}

int Request::Jobs() const { return jobs > 0 ? jobs : UsableCores(); }

std::optional<Seconds> Request::Budget() const {
  return budget.empty() ? std::nullopt : std::optional(ParseDuration(budget));
}

void Request::AppendSummary(std::string_view markdown) const {
  const char* of_job = std::getenv("GITHUB_STEP_SUMMARY");
  const std::string file = summary.empty() && of_job != nullptr ? of_job : summary;
  if (!file.empty()) AppendToFile(file, markdown);
}

int PrintListing(const Request& request, const Listing& listing) {
  Print(request.json ? Dump(listing.json) : listing.text);
  return kExitPassed;
}

void Print(std::string_view text) {
  // By lines, as one stray byte makes Printable escape all that is not ASCII.
  Strings lines = Split(text, '\n');
  for (std::string& line : lines) line = Printable(line);
  PrintRaw(Join(lines, "\n"));
}

void PrintRaw(std::string_view bytes) {
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() &&
                       std::fflush(stdout) == 0;
  if (!written && errno != EPIPE) FailWithErrno("write to", "standard output");
}

bool UsesColour() {
  const auto is_set = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0';
  };
  return !is_set("NO_COLOR") && (is_set("FORCE_COLOR") || isatty(STDOUT_FILENO) != 0);
}

}  // namespace fuzzd
