#include "service/report/sarif.h"

#include <absl/strings/str_replace.h>
#include <set>
#include "service/coverage/code_file.h"
#include "service/report/markdown.h"
#include "service/report/text.h"
#include "service/system/json.h"

namespace fuzzd {
namespace {

constexpr const char* kStaleRule = "stale-baseline";
constexpr size_t kLongestShownInput = 1000;

// A suspect's name may start above the root, or within a folder of the build. Of the files that it
// could be, only one that holds its lines is.
std::optional<Path> FindUnderRoot(const CodePlace& place, const SarifPlaces& places) {
  const Strings steps = Split(place.file, '/');
  std::set<Path, std::greater<>> folders = {places.root};  // Each before those above it.
  for (const Path& file : places.build) {
    for (Path folder = file.parent_path();
         IsWithin(folder, places.root) && folders.insert(folder).second;)
      folder = folder.parent_path();
  }
  for (size_t first = 0; first < steps.size(); ++first) {
    const Path end = Join(Strings(steps.begin() + static_cast<ptrdiff_t>(first), steps.end()), "/");
    for (const Path& folder : folders) {
      Path file = folder / end;
      if (IsFile(file) && IsWithin(file, places.root) &&
          (place.source.empty() ? first == 0 : HasText(ReadFile(file), place.source)))
        return file;
    }
  }
  return std::nullopt;
}

// A code host shows only results that are in the project's files.
Path PlaceOfRest(const SarifPlaces& places) {
  const auto own = std::ranges::find_if(
      places.build, [&](const Path& file) { return IsWithin(file, places.root); });
  if (IsFile(places.config)) return places.config;
  if (own != places.build.end()) return *own;
  return IsFile(places.baseline) ? places.baseline : places.build[0];
}

Json SarifLocation(const Path& file, const Path& root, int line, int column) {
  Json region = {{"startLine", std::max(line, 1)}};
  if (column > 0) region["startColumn"] = column;
  return {{"physicalLocation",
           {{"artifactLocation",
             {{"uri", EscapePath(std::filesystem::proximate(file, root).native())}}},
            {"region", region}}}};
}

Json SarifResult(const Finding& finding, std::string_view rule, const std::string& text,
                 Json location) {
  return {{"ruleId", rule},
          {"level", "error"},
          {"message", {{"text", text}}},
          {"locations", Json::array({std::move(location)})},
          // GitHub tells alerts apart by this key alone, and several may share a line.
          {"partialFingerprints", {{"primaryLocationLineHash", finding.id}}}};
}

// In a message, brackets make a link and braces an argument.
std::string AsSarifText(std::string_view text) {
  return absl::StrReplaceAll(Printable(text),
                             {{"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}});
}

// Of the first place in the file that holds the text.
int LineOfText(const Path& file, std::string_view part) {
  const std::string text = IsFile(file) ? ReadFile(file) : "";
  const size_t at = text.find(part);
  return at == std::string::npos
             ? 1
             : 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
}

Json ResultOfFailure(const Finding& finding, const RunReport& report, const SarifPlaces& places) {
  const Gate& gate = report.gate;
  const auto regression = gate.regressions.find(finding.id);
  const bool regressed = regression != gate.regressions.end();
  const Sighting shown =
      regressed ? regression->second : Sighting{.label = finding.id, .input = finding.minimal};
  std::string text = fmt::format("{}{}\n", regressed ? "Regression: " : "", finding.Title());
  if (!shown.input.input.empty())
    text += "Input: " + OneLine(shown.input.input, kLongestShownInput) + "\n";
  text += ShellQuote({"fuzzctl", "repro", shown.label});
  Json suspects = Json::array();
  int rank = 0;
  for (const CodePlace& place : PlacesFromJson(finding.suspects)) {
    text += fmt::format("\nSuspect {}: {}", ++rank, place.ToString());
    if (const std::optional<Path> file = FindUnderRoot(place, places)) {
      const bool may_have_moved = finding.located_on != report.pin && !place.source.empty();
      const int line = may_have_moved
                           ? LineOfText(*file, place.source) + place.line - place.first_line
                           : place.line;
      suspects.emplace_back(SarifLocation(*file, places.root, line, place.column))
          .update({{"id", rank}, {"message", {{"text", fmt::format("Suspect {}", rank)}}}});
    }
  }
  Json result = SarifResult(
      finding, NameOf(finding.oracle), AsSarifText(text),
      suspects.empty() ? SarifLocation(PlaceOfRest(places), places.root, 1, 0) : suspects[0]);
  if (suspects.size() > 1) result["relatedLocations"] = Json(suspects.begin() + 1, suspects.end());
  return result;
}

// Null `results` say that nothing was looked for, where an empty list says that nothing was found.
std::string SarifLog(bool succeeded, std::string_view note, const Json& results) {
  Json rules = Json::array();
  for (const std::string& oracle : AllNames<Oracle>())
    rules.push_back({{"id", oracle}, {"shortDescription", {{"text", "Formatter bug: " + oracle}}}});
  rules.push_back({{"id", kStaleRule},
                   {"shortDescription", {{"text", "A baseline entry no longer reproduces"}}}});
  const Json notification = {{"level", succeeded ? "note" : "error"},
                             {"message", {{"text", AsSarifText(note)}}}};
  const Json invocation = {{"executionSuccessful", succeeded},
                           {"toolExecutionNotifications", Json::array({notification})}};
  Json run = {
      {"tool", {{"driver", {{"name", "fuzzd"}, {"version", FUZZD_VERSION}, {"rules", rules}}}}},
      {"invocations", Json::array({invocation})}};
  if (!results.is_null()) run["results"] = results;
  return Dump({{"version", "2.1.0"}, {"runs", Json::array({run})}});
}

}  // namespace

std::string SarifReport(const RunReport& report, const SarifPlaces& places) {
  Json results = Json::array();
  for (const Finding& finding : report.gate.failing)
    results.push_back(ResultOfFailure(finding, report, places));
  for (const Finding& finding : report.gate.stale) {
    results.push_back(SarifResult(
        finding, kStaleRule,
        AsSarifText(fmt::format("Remove {} from the baseline, as it no longer reproduces: {}",
                                finding.id, finding.Title())),
        SarifLocation(places.baseline, places.root, LineOfText(places.baseline, finding.id), 0)));
  }
  return SarifLog(report.WhyUnfinished().empty(), Join(SummaryLines(report), "\n"), results);
}

std::string SarifOfError(std::string_view cause) { return SarifLog(false, cause, Json()); }

std::string SarifOfNote(std::string_view note) { return SarifLog(true, note, Json::array()); }

}  // namespace fuzzd
