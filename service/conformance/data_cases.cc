#include <algorithm>
#include <cmath>
#include <limits>

#include "generators/base/hash.h"
#include "service/conformance/gates.h"
#include "service/conformance/readers.h"
#include "service/conformance/trial.h"
#include "service/system/json.h"
#include "service/system/terminal.h"

namespace fuzzd {
namespace {

constexpr int kMaxExitStatus = 255;
// So that a figure right on the edge, such as 1.1 against 1 within 0.1, is inside.
constexpr double kRounding = 1e-12;

struct Golden {
  Path file;
  std::optional<std::string> text;
  Strings diagnostics;
  int status = 0;
};

struct IndependentReader {
  std::string tool;
  std::optional<std::string> expected;
};

struct Tolerance {
  double absolute = 0;
  double relative = 0;
};

// Figures of an output, held to those of a reference.
struct MetricsCheck {
  std::string tool;
  std::string reference;
  std::map<std::string, Tolerance> tolerances;
  std::vector<Deviation> deviations;  // This case's.
};

struct ManualCheck {
  std::string record;
  bool passed = false;
  std::string output_hash;
};

struct DataCase {
  Table table;
  Choice options;
  Strings args;
  std::optional<Golden> golden;
  std::optional<IndependentReader> reader;
  std::optional<MetricsCheck> metrics;
  std::optional<ManualCheck> manual;
};

std::string Lines(const Strings& lines) { return lines.empty() ? "" : Join(lines, "\n") + "\n"; }

void CheckGolden(FixtureTrial& trial, const Golden& golden, const Exit& exit) {
  static const Regex kLine(R"((?m)^(.*\S))");
  if (!golden.file.empty()) trial.Compare("golden", {golden.file}, golden.text, exit.out);
  const Regex& own = trial.suite().diagnostic_pattern;
  const Strings found = (own.empty() ? kLine : own).Captures(WithoutTerminalCodes(exit.err));
  if (found != golden.diagnostics)
    trial.Fail("diagnostics", "the diagnostics differ",
               Mismatch{Lines(golden.diagnostics), Lines(found)});
}

void CheckReader(FixtureTrial& trial, const IndependentReader& reader, std::string_view output) {
  const std::optional<std::string> read = trial.Ask("reader", reader.tool, output);
  if (!read) return;
  const std::optional<std::string> expected =
      reader.expected ? reader.expected : trial.Ask("reader", reader.tool, trial.input());
  if (expected && WithPlainEncoding(*expected) != WithPlainEncoding(*read))
    trial.Fail("reader", fmt::format("the tool {} reads something else in the output", reader.tool),
               Mismatch{*expected, *read});
}

bool IsNear(double value, double centre, Tolerance tolerance) {
  return std::abs(value - centre) <=
         std::max(tolerance.absolute, tolerance.relative * std::abs(centre)) +
             kRounding * std::abs(centre);
}

double FigureIn(const Json& figures, const std::string& name) {
  if (!figures.is_object() || !figures.value(name, Json()).is_number())
    Fail("it has no number '{}'", name);
  return figures[name];
}

void CheckMetrics(FixtureTrial& trial, const MetricsCheck& metrics, std::string_view output) {
  const auto& [tool, reference, tolerances, deviations] = metrics;
  const std::optional<std::string> of_output = trial.Ask("metrics", tool, output);
  if (!of_output) return;
  const std::optional<std::string> of_reference = trial.Ask("metrics", tool, reference);
  if (!of_reference) return;
  for (const auto& [name, tolerance] : tolerances) {
    try {
      const double value = FigureIn(ParseJson(*of_output), name);
      const double wanted = FigureIn(ParseJson(*of_reference), name);
      const auto deviation = std::ranges::find(deviations, name, &Deviation::metric);
      if (deviation == deviations.end()) {
        if (!IsNear(value, wanted, tolerance))
          trial.Fail("metrics",
                     fmt::format("{} is {}, and the reference's is {}; if that is meant, "
                                 "add it to the suite's `deviations`",
                                 name, value, wanted));
      } else if (IsNear(value, wanted, tolerance)) {
        trial.Fail("metrics",
                   fmt::format("{} is within its tolerance now; remove the deviation at {}", name,
                               deviation->place.ToString()));
      } else if (!IsNear(value, deviation->value, tolerance)) {
        trial.Fail("metrics", fmt::format("{} is {}, and the deviation at {} records {}", name,
                                          value, deviation->place.ToString(), deviation->value));
      }
    } catch (const Error& error) {
      trial.Fail("metrics", fmt::format("the answer of the tool {}: {}", tool, error.what()));
      return;
    }
  }
}

void CheckManual(FixtureTrial& trial, const ManualCheck& manual, std::string_view output) {
  if (!manual.passed) trial.Fail("manual", manual.record + " failed");
  if (!manual.output_hash.empty() && manual.output_hash != Sha256(output))
    trial.Fail("manual", fmt::format("the output has changed since {}; check it again, and record "
                                     "output_sha256 = \"{}\"",
                                     manual.record, Sha256(output)));
}

void CheckData(FixtureTrial& trial, const DataCase& data) {
  const Exit exit = trial.fixture().input ? trial.RunCommand(data.options, data.args) : Exit();
  const int status = data.golden ? data.golden->status : 0;
  if (exit.reason != Exit::Reason::kExited || exit.code != status) {
    trial.Fail(data.golden ? "status" : "runs",
               fmt::format("expected exit status {}, and the target ends with {}", status,
                           DescribeFailure(exit)));
    return;
  }
  if (trial.fixture().input) trial.CheckInvariants(exit.out);
  trial.MoveTo(data.table.Line("golden"));
  if (data.golden) CheckGolden(trial, *data.golden, exit);
  trial.MoveTo(data.table.Line("reader"));
  if (data.reader) CheckReader(trial, *data.reader, exit.out);
  trial.MoveTo(data.table.Line("metrics"));
  if (data.metrics) CheckMetrics(trial, *data.metrics, exit.out);
  trial.MoveTo(data.table.Line("manual"));
  if (data.manual) CheckManual(trial, *data.manual, exit.out);
}

class CaseReader {
 public:
  CaseReader(const Suite& suite, Fixture& fixture) : suite_(suite), fixture_(fixture) {}

  void Read(const Table& table) {
    fixture_.id = table.String("id", fixture_.id);
    table.AllowOnly({"id", "description", "requirements", "input", "options", "args", "golden",
                     "reader", "metrics", "manual"});
    table.String("description");
    fixture_.requirements = table.List("requirements");
    DataCase data{.table = table, .args = table.List("args")};
    const Table options = table.Child("options");
    for (const std::string& name : options.Keys()) data.options[name] = options.Word(name);
    fixture_.choices = {{table.Line("options"), data.options}};
    if (table.Has("input")) {
      const std::string extension = Path(table.String("input")).extension();
      fixture_.input = {Bytes(table, "input"), extension.substr(extension.empty() ? 0 : 1)};
    }
    if (table.Has("golden")) data.golden = ReadGolden(table.Child("golden"));
    if (data.golden && table.Has("input") &&
        data.golden->file == Beside(fixture_.place.file, table.String("input")))
      table.Reject("golden", "its output is the input's own file, which blessing would overwrite");
    if (table.Has("reader")) data.reader = ReadReader(table.Child("reader"));
    if (table.Has("metrics")) data.metrics = ReadMetrics(table.Child("metrics"));
    if (table.Has("manual")) data.manual = ReadManual(table.Child("manual"));
    const bool runs = data.golden || data.reader || data.metrics;
    if (!runs && !data.manual)
      table.Reject("golden", "a case needs [golden], [reader], [metrics] or [manual]");
    if (runs || !data.manual.value_or(ManualCheck()).output_hash.empty())
      table.RequiredString("input");
    fixture_.check = [data](FixtureTrial& trial) { CheckData(trial, data); };
  }

 private:
  Path FileAt(const Table& table, std::string_view key) {
    return fixture_.files.emplace_back(Beside(fixture_.place.file, table.RequiredString(key)));
  }

  std::string Bytes(const Table& table, std::string_view key) {
    const Path file = FileAt(table, key);
    if (!IsFile(file)) table.Reject(key, "there is no file " + file.string());
    return ReadFile(file);
  }

  std::string ToolOf(const Table& table) const {
    std::string tool = table.RequiredString("tool");
    if (const std::string objection = suite_.ObjectionToTool(tool); !objection.empty())
      table.Reject("tool", objection);
    return tool;
  }

  Golden ReadGolden(const Table& table) {
    table.AllowOnly({"output", "diagnostics", "status"});
    Golden golden{.diagnostics = table.List("diagnostics"),
                  .status = static_cast<int>(table.Int("status", 0, 0, kMaxExitStatus))};
    fixture_.codes = golden.diagnostics;
    if (!table.Has("output")) return golden;
    golden.file = fixture_.goldens.emplace_back(FileAt(table, "output"));
    if (IsFile(golden.file)) golden.text = ReadFile(golden.file);
    return golden;
  }

  IndependentReader ReadReader(const Table& table) {
    table.AllowOnly({"tool", "expected"});
    return {ToolOf(table),
            table.Has("expected") ? std::optional(Bytes(table, "expected")) : std::nullopt};
  }

  MetricsCheck ReadMetrics(const Table& table) {
    table.AllowOnly({"tool", "reference", "absolute", "relative"});
    MetricsCheck metrics{.deviations = ReadDeviations(suite_.deviations)};
    std::erase_if(metrics.deviations,
                  [&](const Deviation& one) { return one.case_id != fixture_.id; });
    for (const auto& [key, member] : {std::pair("absolute", &Tolerance::absolute),
                                      std::pair("relative", &Tolerance::relative)}) {
      const Table given = table.Child(key);
      for (const std::string& name : given.Keys())
        metrics.tolerances[name].*member =
            given.Real(name, 0, 0, std::numeric_limits<double>::max());
    }
    if (metrics.tolerances.empty())
      table.Reject("absolute", "name the metrics and their tolerances in `absolute` or `relative`");
    for (const auto& [name, tolerance] : metrics.tolerances) fixture_.metrics.push_back(name);
    metrics.tool = ToolOf(table);
    metrics.reference = Bytes(table, "reference");
    return metrics;
  }

  static ManualCheck ReadManual(const Table& table) {
    table.AllowOnly({"by", "date", "result", "notes", "output_sha256"});
    table.String("notes");
    const std::string result = table.RequiredString("result");
    if (result != "pass" && result != "fail") table.Reject("result", "expected pass or fail");
    if (table.Word("date").empty()) table.Reject("date", "this key is required");
    return {fmt::format("the check by {} on {}", table.RequiredString("by"), table.Word("date")),
            result == "pass", Lower(table.String("output_sha256"))};
  }

  const Suite& suite_;
  Fixture& fixture_;
};

}  // namespace

bool IsDataCase(const Path& file) {
  return ("." + Lower(file.filename().native())).ends_with(".case.toml");
}

Fixture ReadDataCase(const Path& file, const Suite& suite) {
  const Path name = Lower(file.filename().native()) == "case.toml"
                        ? Absolute(file).parent_path().filename()
                        : file.stem().stem();
  Fixture fixture{.id = name, .form = CaseForm::kData, .place = {file}, .files = {file}};
  fixture.Read([&] { CaseReader(suite, fixture).Read(ReadToml(file)); });
  return fixture;
}

}  // namespace fuzzd
