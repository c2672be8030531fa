#include "service/report/reach.h"

#include <algorithm>
#include <set>

#include "service/report/text.h"

namespace fuzzd {
namespace {

constexpr size_t kMomentsShown = 6;
constexpr size_t kMostChangesShown = 20;
constexpr size_t kWidthOfChange = 80;

std::string ShareText(int64_t reached, int64_t blocks) {
  // Rounded down, so that 100% means all.
  const int64_t tenths = blocks == 0 ? 0 : 1000 * reached / blocks;
  return fmt::format("{}.{}%", tenths / 10, tenths % 10);
}

// Tabs stay, so that the mark lines up.
std::string BlanksAsWideAs(std::string_view text) {
  std::string blanks;
  for (const char c : Printable(text)) {
    if ((c & 0xC0) != 0x80) blanks += c == '\t' ? c : ' ';
  }
  return blanks;
}

std::string SourceText(const CodePlace& place) {
  if (place.source.empty()) return "";
  const std::string_view source = place.source;
  const size_t width = std::to_string(place.line).size() + 3;
  std::string text;
  int number = place.first_line;
  for (const std::string& line : Split(ReplaceAll(source, "\r\n", "\n"), '\n')) {
    text += fmt::format("{:{}} | {}\n", number, width, line);
    if (number++ != place.line) continue;
    const std::string_view before = source.substr(0, place.mark);
    text += fmt::format("{:{}} | {}^\n", "", width,
                        BlanksAsWideAs(before.substr(LineStart(before, before.size()))));
  }
  return text;
}

Json PlaceJson(const CodePlace& place) {
  return {{"file", place.file},
          {"line", place.line},
          {"column", place.column},
          {"function", place.function}};
}

std::string GrowthText(const std::vector<ReachMoment>& history) {
  std::vector<Strings> rows = {{"TIME", "PIN", "BLOCKS RUN", "SHARE"}};
  const size_t count = std::min(history.size(), kMomentsShown);
  for (size_t i = 0; i < count && count > 1; ++i) {
    const auto& [at, pin, reached, blocks] = history[i * (history.size() - 1) / (count - 1)];
    rows.push_back({FormatTime(static_cast<double>(at)), pin.substr(0, 12), std::to_string(reached),
                    ShareText(reached, blocks)});
  }
  return rows.size() == 1 ? "" : "\n" + TextTable(rows);
}

std::string LcovOfSource(const CodeFile& file, uint32_t source, const std::vector<uint32_t>& ran) {
  const auto has_run = [&](uint32_t block) {
    return static_cast<int>(std::ranges::binary_search(ran, block));
  };
  std::string functions;
  std::string calls;
  std::string branches;
  std::map<int, int> lines;
  std::set<std::string> names;
  ReachShare entered;
  ReachShare taken;
  for (const CodeFile::Function& function : file.functions()) {
    if (function.source != source) continue;
    // A name is a key, and ends at a comma.
    const CodeFile::Block& entry = file.blocks()[function.first];
    std::string name = ReplaceAll(OneLine(function.name, SIZE_MAX), ",", ";");
    if (name.empty() || !names.insert(name).second)
      name += fmt::format("@{}:{}", entry.line, entry.column);
    functions += fmt::format("FN:{},{}\n", entry.line, name);
    calls += fmt::format("FNDA:{},{}\n", has_run(function.first), name);
    entered = {"", entered.reached + has_run(function.first), entered.blocks + 1};
    for (uint32_t block = function.first; block < function.first + function.count; ++block) {
      const int line = file.blocks()[block].line;
      lines[line] |= has_run(block);
      branches += fmt::format("BRDA:{},0,{},{}\n", line, block, has_run(block));
      taken = {"", taken.reached + has_run(block), taken.blocks + 1};
    }
  }
  std::string text =
      fmt::format("TN:\nSF:{}\n{}{}FNF:{}\nFNH:{}\n{}BRF:{}\nBRH:{}\n",
                  OneLine(file.sources()[source].path, SIZE_MAX), functions, calls, entered.blocks,
                  entered.reached, branches, taken.blocks, taken.reached);
  for (const auto& [line, count] : lines) text += fmt::format("DA:{},{}\n", line, count);
  const auto lines_run =
      std::ranges::count_if(lines, [](const auto& line) { return line.second > 0; });
  return text + fmt::format("LF:{}\nLH:{}\nend_of_record\n", lines.size(), lines_run);
}

}  // namespace

std::string SuspectsText(const Finding& finding, std::string_view pin) {
  std::string text;
  int rank = 0;
  for (const CodePlace& place : PlacesFromJson(finding.suspects)) {
    text += fmt::format("{}. {}{}\n{}", ++rank, place.ToString(),
                        place.is_changed ? " (changed)" : "", SourceText(place));
  }
  if (!text.empty() && !pin.empty() && finding.located_on != pin)
    text += fmt::format("These are places of pin {:.12}.\n", finding.located_on.value_or(""));
  return Printable(text);
}

Json ReachJson(const ReachStatus& reach) {
  Json json = {{"reached", reach.total.reached},
               {"blocks", reach.total.blocks},
               {"kept", reach.kept},
               {"files", Json::array()},
               {"history", Json::array()},
               {"unentered", Json::array()}};
  for (const auto& [name, reached, blocks] : reach.files)
    json["files"].push_back({{"file", name}, {"reached", reached}, {"blocks", blocks}});
  for (const auto& [at, pin, reached, blocks] : reach.history)
    json["history"].push_back({{"at", at}, {"pin", pin}, {"reached", reached}, {"blocks", blocks}});
  for (const auto& [place, blocks] : reach.unentered)
    json["unentered"].emplace_back(PlaceJson(place))["blocks"] = blocks;
  return json;
}

std::string ReachText(const ReachStatus& reach, bool by_file) {
  std::string text =
      fmt::format("{} of the formatter's code has run: {} of {}; {}\n",
                  ShareText(reach.total.reached, reach.total.blocks), reach.total.reached,
                  Count(reach.total.blocks, "block"), Count(reach.kept, "kept program")) +
      GrowthText(reach.history);
  std::vector<Strings> files = {{"SHARE", "RUN", "BLOCKS", "FILE"}};
  for (const auto& [name, reached, blocks] : reach.files)
    files.push_back(
        {ShareText(reached, blocks), std::to_string(reached), std::to_string(blocks), name});
  if (by_file) text += "\n" + TextTable(files);
  std::vector<Strings> functions = {{"BLOCKS", "NEVER ENTERED"}};
  for (const auto& [place, blocks] : reach.unentered)
    functions.push_back({std::to_string(blocks), place.ToString()});
  return reach.unentered.empty() ? text : text + "\n" + TextTable(functions);
}

std::string ReachAsLcov(Database& db, int64_t build) {
  std::string text;
  for (const auto& [name, ran] : LoadReach(db, build).files) {
    const std::optional<CodeFile> file = LoadCodeFile(db, build, name);
    for (uint32_t source = 0; file && source < file->sources().size(); ++source)
      text += LcovOfSource(*file, source, ran);
  }
  return text;
}

Json ReachJson(const ReachReport& report) {
  Json json = {{"reached", report.total.reached},
               {"blocks", report.total.blocks},
               {"gained", report.gained},
               {"kept", report.kept},
               {"reading_seconds", report.reading.count()},
               {"change", Json()}};
  if (!report.change) return json;
  Json places = Json::array();
  for (const CodePlace& place : report.change->never_run) places.push_back(PlaceJson(place));
  json["change"] = {{"blocks", report.change->changed},
                    {"never_run", places},
                    {"never_loaded", report.change->never_loaded}};
  return json;
}

Strings ReachLines(const ReachReport& report) {
  if (report.total.blocks == 0) return {"No coverage was read"};
  Strings lines = {fmt::format("{} of the formatter's code has run: {} of {}, {} of them new; {}",
                               ShareText(report.total.reached, report.total.blocks),
                               report.total.reached, Count(report.total.blocks, "block"),
                               report.gained, Count(report.kept, "more kept program"))};
  if (!report.change) return lines;
  const auto& [changed, never_run, never_loaded] = *report.change;
  lines.push_back(changed == 0
                      ? "No block of the files that ran differs from the reference's"
                      : fmt::format("{} of {} never ran{}", never_run.size(),
                                    Count(changed, "changed block"), never_run.empty() ? "" : ":"));
  for (const CodePlace& place :
       std::span(never_run).first(std::min(never_run.size(), kMostChangesShown))) {
    const std::string_view code = FirstLine(std::string_view(place.source).substr(place.mark));
    lines.push_back(fmt::format("  {}: {}", place.ToString(), OneLine(code, kWidthOfChange)));
  }
  if (never_run.size() > kMostChangesShown)
    lines.push_back(
        fmt::format("  and {} more, which --json lists", never_run.size() - kMostChangesShown));
  if (!never_loaded.empty())
    lines.push_back("Changed files that never ran: " + OneLine(Join(never_loaded, ", "), 1000));
  return lines;
}

}  // namespace fuzzd
