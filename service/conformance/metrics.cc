#include "service/conformance/metrics.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "service/system/json.h"

namespace fuzzd {
namespace {

constexpr double kHuge = std::numeric_limits<double>::max();
// So that a figure right on the edge, such as 1.1 against 1 within 0.1, is inside.
constexpr double kRounding = 1e-12;

bool IsNear(double value, double centre, Metrics::Tolerance tolerance) {
  return std::abs(value - centre) <=
         std::max(tolerance.absolute, tolerance.relative * std::abs(centre)) +
             kRounding * std::abs(centre);
}

double FigureIn(const Json& figures, const std::string& name) {
  if (!figures.is_object() || !figures.value(name, Json()).is_number())
    Fail("it has no number '{}'", name);
  return figures[name];
}

}  // namespace

std::vector<Deviation> ReadDeviations(const Path& file) {
  std::vector<Deviation> deviations;
  if (file.empty()) return deviations;
  const Table root = ReadToml(file);
  root.AllowOnly({"deviation"});
  for (const Table& entry : root.Children("deviation")) {
    entry.AllowOnly({"case", "metric", "value", "reason"});
    entry.RequiredString("reason");
    if (!entry.Has("value")) entry.Reject("value", "this key is required");
    deviations.push_back({entry.RequiredString("case"),
                          entry.RequiredString("metric"),
                          entry.Real("value", 0, -kHuge, kHuge),
                          {file, entry.Line()}});
  }
  return deviations;
}

Metrics Metrics::Read(const Table& table, const Suite& suite, const std::string& case_id) {
  Metrics metrics{.deviations = ReadDeviations(suite.deviations)};
  std::erase_if(metrics.deviations, [&](const Deviation& one) { return one.case_id != case_id; });
  for (const auto& [key, member] :
       {std::pair("absolute", &Tolerance::absolute), std::pair("relative", &Tolerance::relative)}) {
    const Table given = table.Child(key);
    for (const std::string& name : given.Keys())
      metrics.tolerances[name].*member = given.Real(name, 0, 0, kHuge);
  }
  if (metrics.tolerances.empty())
    table.Reject("absolute", "name the metrics and their tolerances in `absolute` or `relative`");
  return metrics;
}

void Metrics::Check(FixtureTrial& trial, std::string_view output) const {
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

}  // namespace fuzzd
