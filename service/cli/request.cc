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
  config.shrink_percent = shrink_percent.value_or(config.shrink_percent);
  SweepOptions& sweep = config.sweep;
  LaneSettings& settings = sweep.settings;
  for (const std::string& lane : lanes) sweep.lanes.push_back(FindLane(settings, lane).name);
  for (const LaneKind& kind : Catalogue(settings)) {
    if (!vary.empty()) sweep.vary[kind.name] = vary;
  }
  sweep.paths = operands;
  sweep.exact = exact;
  settings.seed = seed;
  settings.pairs_cap = pairs_cap.value_or(settings.pairs_cap);
  settings.keeps_projects = keeps_projects;
  if (count) settings.count = count;
  ModuleSettings& modules = settings.modules;
  modules = {depth.value_or(modules.depth), size.value_or(modules.size),
             no_comments ? 0 : comment_rate.value_or(modules.comment_rate)};
  for (const auto axis :
       {&MatrixSelection::constructs, &MatrixSelection::contexts, &MatrixSelection::variants}) {
    if (!(cells.*axis).empty()) settings.cells.*axis = cells.*axis;
  }
  if (!half.empty()) sweep.half = ParseHalf(half);
  return config;
}

TargetSpec Request::Spec(const Config& config, Prefer prefer) const {
  Database db = OpenState();
  TargetChoice choice = target;
  choice.libfuzzer = Contains(lanes, "libfuzzer");
  return ChooseTarget(config, db, choice, prefer);
}

void Request::CheckTargetName(Database& db) const {
  const Strings swept = ListTargets(db);
  if (target.name.empty() || Contains(swept, target.name) || FindPreset(target.name) ||
      LoadConfig().targets.contains(target.name)) {
    return;
  }
  Fail("there is no target '{}'; {} holds {}", target.name, state,
       swept.empty() ? "none" : Join(swept, ", "));
}

int Request::Jobs() const { return jobs > 0 ? jobs : UsableCores(); }

FleetSettings Request::Fleet() const {
  FleetSettings settings = fleet;
  if (!lease.empty()) settings.lease = ParseDuration(lease);
  if (!settings.url.empty()) settings.Check();
  return settings;
}

std::optional<Seconds> Request::Budget() const {
  return budget.empty() ? std::nullopt : std::optional(ParseDuration(budget));
}

std::optional<std::string> Request::IgnoreReason() const {
  if (undo) return std::nullopt;
  if (Trim(reason).empty()) Fail("say why with --reason");
  return reason;
}

std::string Request::NoteText() const {
  std::string text = Join({operands.begin() + 1, operands.end()}, " ");
  if (text.empty() && !undo) Fail("give the text of the note, or --clear");
  return text;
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
