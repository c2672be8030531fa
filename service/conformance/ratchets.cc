#include "service/conformance/ratchets.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "service/conformance/lists.h"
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
  static const Pattern kPlace(R"(^(.+?):(\d+)(?::\d+)?$)");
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
  if (!has_finished) Fail("the tool {} ends with {}", ratchet.tool, answer.Describe());
  if (ratchet.counts) return CountMatches(suite, ratchet, matches);
  const std::optional<double> figure = matches.empty() ? std::nullopt : NumberOf(matches.back());
  if (!figure) Fail("the pattern finds no number in what the tool {} prints", ratchet.tool);
  return *figure;
}

// The recorded figures. Writing one leaves the other lines as they are.
class Records {
 public:
  explicit Records(const Path& file) : file_(file) {}

  std::optional<double> Find(const std::string& key) const {
    const std::optional<ListEntry> entry = EntryOf(key);
    if (!entry) return std::nullopt;
    const std::optional<double> value = NumberOf(ValueIn(*entry));
    if (!value) FailAt(entry->place, "expected a name and a number");
    return value;
  }

  void Write(const std::string& key, double value) const {
    std::string text = IsFile(file_) ? ReadFile(file_) : "";
    if (const std::optional<ListEntry> entry = EntryOf(key)) {
      Strings lines = Split(text, '\n');
      std::string& line = lines[entry->place.line - 1];
      const std::string old = ValueIn(*entry);
      line.replace(line.find(old, line.find(key) + key.size()), old.size(),
                   fmt::format("{}", value));
      text = Join(lines, "\n");
    } else {
      const char* end = HasText(text, "\r\n") ? "\r\n" : "\n";
      text += fmt::format("{}{} {}{}", text.empty() || text.ends_with('\n') ? "" : end, key, value,
                          end);
    }
    ReplaceFile(file_, text);
    Log("recorded {} {} in {}", key, value, file_.string());
  }

 private:
  static std::string ValueIn(const ListEntry& entry) {
    const std::string_view rest = Trim(std::string_view(entry.text).substr(entry.id.size()));
    return std::string(rest.substr(0, rest.find_first_of(" \t#")));
  }

  std::optional<ListEntry> EntryOf(const std::string& key) const {
    std::optional<ListEntry> found;
    for (const ListEntry& entry : ReadList(IsFile(file_) ? file_ : Path())) {
      if (entry.id != key) continue;
      if (found) FailAt(entry.place, "{} is there twice", key);
      found = entry;
    }
    return found;
  }

  const Path& file_;
};

// Throws if the figure does not hold.
void Hold(const Suite& suite, bool records, RatchetReading& reading) {
  const Records file(suite.recorded);
  const std::string key = suite.name + "." + reading.name;
  const std::optional<double> old = reading.recorded = file.Find(key);
  if (old && (reading.is_floor ? reading.value < *old : reading.value > *old))
    Fail("it is {}, {} of {}", reading.value,
         reading.is_floor ? "below the floor" : "above the ceiling", *old);
  if (!old && !records) Fail("it is {}, and has no record yet; run with --record", reading.value);
  if (!records || old == reading.value) return;
  file.Write(key, reading.value);
  reading.recorded = reading.value;
}

}  // namespace

void CheckExemptions(const Suite& suite, Problems& problems) {
  for (const auto& [name, ratchet] : suite.ratchets) {
    for (const Exemption& exemption : ratchet.exemptions) {
      const int64_t found = std::ssize(ExemptLines(exemption));
      if (found == exemption.count) continue;
      problems.push_back(
          {"ratchet",
           {suite.config, exemption.line},
           fmt::format("{}: an exemption has lapsed, as {} has {} '{}'{}", name,
                       exemption.file.string(), found == 0 ? "no line" : Count(found, "line"),
                       exemption.source,
                       found == 0 ? "" : fmt::format(", and its `count` is {}", exemption.count))});
    }
  }
}

std::vector<RatchetReading> CheckRatchets(const Suite& suite, bool records, const Stop& stop,
                                          Problems& problems) {
  std::vector<RatchetReading> readings;
  for (const auto& [name, ratchet] : suite.ratchets) {
    const ToolAnswer answer = AskTool(suite, ratchet.tool, "", "", "", stop);
    try {
      readings.push_back({name, ratchet.is_floor, FigureOf(suite, ratchet, answer)});
      Hold(suite, records, readings.back());
    } catch (const Error& error) {
      problems.push_back({"ratchet",
                          {suite.config, ratchet.line},
                          fmt::format("{}: {}", name, error.what()),
                          answer.may_skip});
    }
  }
  return readings;
}

}  // namespace fuzzd
