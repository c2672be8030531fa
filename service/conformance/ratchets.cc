#include <charconv>
#include <cmath>

#include "service/conformance/gates.h"
#include "service/conformance/trial.h"
#include "service/system/log.h"
#include "service/system/terminal.h"

namespace fuzzd {
namespace {

std::optional<double> NumberOf(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || !std::isfinite(value)) return std::nullopt;
  return value;
}

// The numbers of the lines that an exemption is about.
Strings ExemptLines(const Exemption& exemption) {
  Strings numbers;
  if (!IsFile(exemption.file)) return numbers;
  int number = 0;
  for (const std::string& line : Split(WithPlainEncoding(ReadFile(exemption.file)), '\n')) {
    ++number;
    if (Trim(line) == exemption.source) numbers.push_back(std::to_string(number));
  }
  return numbers;
}

double CountMatches(const Suite& suite, const Ratchet& ratchet, Strings matches) {
  static const Regex kPlace(R"(^(.+?):(\d+)(?::\d+)?$)");
  for (const Exemption& exemption : ratchet.exemptions) {
    const Strings lines = ExemptLines(exemption);
    if (std::ssize(lines) != exemption.count) continue;
    std::erase_if(matches, [&](const std::string& match) {
      return Contains(lines, kPlace.Replace(match, R"(\2)")) &&
             Absolute(Beside(suite.config, kPlace.Replace(match, R"(\1)"))) ==
                 Absolute(exemption.file);
    });
  }
  return static_cast<double>(matches.size());
}

double FigureOf(const Suite& suite, const Ratchet& ratchet, const ToolAnswer& answer) {
  if (!answer.exit) Fail("{}", answer.absence);
  const Exit& exit = *answer.exit;
  const Strings matches =
      ratchet.pattern.Captures(WithoutTerminalCodes(exit.out + "\n" + exit.err));
  const bool has_finished =
      exit.ok() || (ratchet.counts && exit.reason == Exit::Reason::kExited && !matches.empty());
  if (!has_finished) Fail("the tool {} ends with {}", ratchet.tool, DescribeFailure(exit));
  if (ratchet.counts) return CountMatches(suite, ratchet, matches);
  const std::optional<double> figure = matches.empty() ? std::nullopt : NumberOf(matches.back());
  if (!figure) Fail("the pattern finds no number in what the tool {} prints", ratchet.tool);
  return *figure;
}

std::optional<ListEntry> FindRecord(const Path& file, const std::string& key) {
  std::optional<ListEntry> found;
  for (const ListEntry& entry : ReadList(IsFile(file) ? file : Path())) {
    if (entry.id != key) continue;
    if (found) FailAt(entry.place, "{} is there twice", key);
    found = entry;
  }
  return found;
}

std::string RecordedText(const ListEntry& record) {
  const std::string_view rest = Trim(std::string_view(record.text).substr(record.id.size()));
  return std::string(rest.substr(0, rest.find_first_of(" \t#")));
}

// Leaves the other lines as they are.
void WriteRecord(const Path& file, const std::string& key, double value) {
  std::string text = IsFile(file) ? ReadFile(file) : "";
  if (const std::optional<ListEntry> entry = FindRecord(file, key)) {
    Strings lines = Split(text, '\n');
    std::string& line = lines[entry->place.line - 1];
    const std::string old = RecordedText(*entry);
    line.replace(line.find(old, line.find(key) + key.size()), old.size(), fmt::format("{}", value));
    text = Join(lines, "\n");
  } else {
    const char* end = HasText(text, "\r\n") ? "\r\n" : "\n";
    text +=
        fmt::format("{}{} {}{}", text.empty() || text.ends_with('\n') ? "" : end, key, value, end);
  }
  ReplaceFile(file, text);
  Log("recorded {} {} in {}", key, value, file.string());
}

// Throws if the figure does not hold.
void Hold(const Suite& suite, bool records, RatchetReading& reading) {
  const std::string key = suite.name + "." + reading.name;
  if (const std::optional<ListEntry> record = FindRecord(suite.recorded, key)) {
    reading.recorded = NumberOf(RecordedText(*record));
    if (!reading.recorded) FailAt(record->place, "expected a name and a number");
  }
  const std::optional<double> old = reading.recorded;
  if (old && (reading.is_floor ? reading.value < *old : reading.value > *old))
    Fail("it is {}, {} of {}", reading.value,
         reading.is_floor ? "below the floor" : "above the ceiling", *old);
  if (!old && !records) Fail("it is {}, and has no record yet; run with --record", reading.value);
  if (!records || old == reading.value) return;
  WriteRecord(suite.recorded, key, reading.value);
  reading.recorded = reading.value;
}

}  // namespace

void CheckExemptions(const SuiteGate& gate) {
  for (const auto& [name, ratchet] : gate.suite.ratchets) {
    for (const Exemption& exemption : ratchet.exemptions) {
      const int64_t found = std::ssize(ExemptLines(exemption));
      if (found == exemption.count) continue;
      gate.Report({gate.suite.config, exemption.line},
                  "{}: an exemption has lapsed, as {} has {} '{}'{}", name, exemption.file.string(),
                  found == 0 ? "no line" : Count(found, "line"), exemption.source,
                  found == 0 ? "" : fmt::format(", and its `count` is {}", exemption.count));
    }
  }
}

std::vector<RatchetReading> CheckRatchets(const SuiteGate& gate, bool records, const Stop& stop) {
  const Suite& suite = gate.suite;
  std::vector<RatchetReading> readings;
  for (const auto& [name, ratchet] : suite.ratchets) {
    const ToolAnswer answer = AskTool(suite, ratchet.tool, "", "", "", stop);
    try {
      readings.push_back({name, ratchet.is_floor, FigureOf(suite, ratchet, answer)});
      Hold(suite, records, readings.back());
    } catch (const Error& error) {
      gate.Report({suite.config, ratchet.line}, "{}: {}", name, error.what()).is_warning =
          answer.may_skip;
    }
  }
  return readings;
}

}  // namespace fuzzd
