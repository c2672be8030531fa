#include "service/lanes/growth_search.h"

#include <algorithm>
#include <cmath>

#include "service/system/json.h"

namespace fuzzd {
namespace {

constexpr Seconds kLeastNoise(0.005);
constexpr double kNoiseInStartUp = 0.2;

// Beyond start-up, a run gets this long before its size counts as too slow to go on from.
constexpr Seconds kPatience(0.8);
constexpr Seconds kSlow(0.25);
constexpr double kSuspectExponent = 1.5;
// To be reported, the time must be at least this, and grow at least with this power of the size.
constexpr double kLeastSeconds = 0.25;
constexpr double kLeastExponent = 1.7;
// From this power on it is no polynomial, and a little more size makes it a hang.
constexpr double kExplosiveExponent = 4;
constexpr double kMarginOverTimeLimit = 8;
constexpr double kCloseEnough = 1.15;
constexpr double kMostDelay = 6;
constexpr double kClearOfNoise = 3;

// Twice the size, or else about the largest within the limits. 0 if there is no room for more.
uint32_t NextSize(const Shape& shape, GrowthLimits limits, uint32_t size) {
  uint32_t next = std::min(2 * size, limits.size);
  if (const size_t bytes = shape.At(next).size(); bytes > limits.bytes)
    next = static_cast<uint32_t>(uint64_t{next} * limits.bytes / bytes);
  while (next > size && shape.At(next).size() > limits.bytes) next -= 1 + next / 100;
  return next > size + (next < limits.size ? size / 20 : 0) ? next : 0;
}

Seconds PatienceOf(const Judge& judge) {
  const Program& formatter = judge.programs.formatter;
  return std::min(kPatience + 2 * formatter.start_up, formatter.limits.time);
}

class Measurer {
 public:
  Measurer(Judge& judge, const Shape& shape, GrowthLimits limits, const Relation* relation)
      : judge_(judge), shape_(shape), limits_(limits), relation_(relation) {}

  GrowthResult Run(const Screening& screening) && {
    uint32_t good = screening.passed.back();
    uint32_t bad = screening.failed;
    // The command line may give out sooner or later than a warm worker.
    while (bad > 0 && At(bad).ok) {
      good = bad;
      bad = At(good).point.cost < kLeastSeconds ? NextSize(shape_, limits_, good) : 0;
    }
    while (good > 1 && !At(good).ok) bad = std::exchange(good, good / 2);
    if (!At(good).ok) return {std::ssize(samples_)};
    while (bad > good + 1 && !(At(bad).hung && bad < good * kCloseEnough)) {
      const uint32_t middle = good + (bad - good) / 2;
      (At(middle).ok ? good : bad) = middle;
    }
    const bool gives_out = bad > 0 && !At(bad).hung;
    std::optional<Boundary> boundary = gives_out ? AtFailure(bad) : AtSlowness(good, bad);
    if (boundary) boundary->table = Table();
    return {std::ssize(samples_), std::move(boundary)};
  }

 private:
  struct Sample {
    bool ok = false;
    bool hung = false;
    std::string ending;
    CostPoint point;
  };

  const Sample& At(uint32_t size) {
    const auto [entry, added] = samples_.try_emplace(size);
    if (added) entry->second = SampleOf(*judge_.formatter, size);
    return entry->second;
  }

  Sample SampleOf(Runner& runner, uint32_t size) const {
    const std::string input = shape_.At(size);
    OutcomePtr outcome = runner.Time(input, PatienceOf(judge_));
    // On a busy machine it has had only a part of that time.
    if (outcome->kind == Outcome::Kind::kHung && outcome->cpu < kPatience * 0.6)
      outcome = runner.Time(
          input, PatienceOf(judge_) *
                     std::min(kMostDelay, kPatience / std::max(outcome->cpu, Seconds(0.01))));
    return {outcome->ok(), outcome->kind == Outcome::Kind::kHung, outcome->ending,
            CostOf(runner, judge_.lang, input, *outcome)};
  }

  std::optional<Boundary> Judged(uint32_t size, uint32_t twin) {
    const Case one{shape_.At(size), shape_.At(std::max(twin, 1U)), relation_};
    const Verdict verdict = judge_.RunOne(one);
    if (verdict.violations.empty()) return std::nullopt;
    if (!verdict.first->ok()) samples_[size] = {.ending = verdict.first->ending};
    return Boundary{size, one, verdict.violations[0]};
  }

  // Where a stack ends varies from run to run, so it takes a size past all that have passed.
  std::optional<Boundary> AtFailure(uint32_t bad) {
    for (const uint32_t size : {bad / 4, bad / 2, bad - 2, bad + 1, bad + 2}) {
      if (size > 0 && size <= bad + 2) At(size);
    }
    const bool is_sharp = !At(bad + 1).ok && !At(bad + 2).ok &&
                          !SampleOf(*judge_.formatter, bad).ok &&
                          SampleOf(*judge_.formatter, bad - 1).ok;
    return Judged(is_sharp ? bad : bad + bad / 4 + 2, bad / 2);
  }

  std::optional<Boundary> AtSlowness(uint32_t good, uint32_t bad) {
    // Points in the noise would flatten the fit.
    const double floor = CostOf(*judge_.formatter, judge_.lang, "", {}).cost;
    std::vector<CostPoint> points;
    std::vector<CostPoint> by_size;
    for (const double share : {1.0, 0.9, 0.8, 0.5, 0.25}) {
      const auto size = static_cast<uint32_t>(std::max(1.0, good * share));
      const Sample& sample = At(size);
      if (!sample.ok) continue;
      points.push_back(sample.point);
      by_size.push_back({static_cast<double>(size), sample.point.cost});
      if (sample.point.cost < kClearOfNoise * floor) break;
    }
    exponent_ = FitExponent(points);
    if (exponent_ < kLeastExponent) return std::nullopt;
    if (const double power = FitExponent(by_size); power >= kExplosiveExponent) {
      const Seconds wanted = kMarginOverTimeLimit * judge_.programs.formatter.limits.time;
      const auto size = static_cast<uint32_t>(
          std::ceil(good * std::pow(wanted.count() / points[0].cost, 1 / power)));
      if (size <= 2 * limits_.size) {
        if (std::optional<Boundary> hang = Judged(size, good / 2)) return hang;
      }
    }
    const uint32_t slow = points[0].cost >= kLeastSeconds ? good : bad;
    return slow == 0 ? std::nullopt : Judged(slow, slow / 4);
  }

  std::string Table() const {
    const auto seconds = [](const Sample& sample) {
      return sample.ok ? Json(sample.point.cost) : Json();
    };
    Json stages = {"format"};
    for (const auto& [name, runner] : judge_.stages) stages.push_back(name);
    Json rows = Json::array();
    for (const auto& [size, sample] : samples_) {
      Json times = Json::array({seconds(sample)});
      for (const auto& [name, runner] : judge_.stages)
        times.push_back(seconds(SampleOf(*runner, size)));
      const std::string ending = sample.hung ? "stopped as too slow" : sample.ending;
      rows.push_back({{"size", size},
                      {"bytes", shape_.At(size).size()},
                      {"seconds", times},
                      {"failure", sample.ok ? Json() : Json(ending)}});
    }
    return Json{{"shape", shape_.name},
                {"exponent", exponent_ > 0 ? Json(exponent_) : Json()},
                {"stages", stages},
                {"rows", rows}}
        .dump();
  }

  Judge& judge_;
  const Shape& shape_;
  const GrowthLimits limits_;
  const Relation* relation_;
  std::map<uint32_t, Sample> samples_;
  double exponent_ = 0;
};

}  // namespace

Screening Screen(Judge& judge, const Shape& shape, GrowthLimits limits) {
  Screening screening;
  Seconds last{};
  for (uint32_t size = 1; size > 0; size = NextSize(shape, limits, size)) {
    const Clock::time_point start = Clock::now();
    if (!judge.formatter->Glance(shape.At(size), PatienceOf(judge)).ok()) {
      screening.failed = size;
      break;
    }
    const double step =
        screening.passed.empty() ? 1 : static_cast<double>(size) / screening.passed.back();
    screening.passed.push_back(size);
    if (size == 1) continue;  // It may have had to start a worker.
    const Seconds time = Since(start);
    const Seconds launch = judge.programs.formatter.driver == DriverKind::kWorker
                               ? Seconds()
                               : judge.programs.formatter.launch;
    screening.seems_slow |=
        time - launch > kSlow && time - launch > std::pow(step, kSuspectExponent) * (last - launch);
    if (time - launch > kPatience / 2 && last - launch > kPatience / 8) break;
    last = time;
  }
  return screening;
}

GrowthResult Measure(Judge& judge, const Shape& shape, GrowthLimits limits,
                     const Screening& screening, const Relation* relation) {
  // What fails at the smallest size has nothing to do with size.
  if (!screening.is_suspect() || screening.passed.empty()) return {};
  return Measurer(judge, shape, limits, relation).Run(screening);
}

CostPoint CostOf(Runner& runner, const TargetLanguage& lang, std::string_view input,
                 const Outcome& outcome) {
  const Seconds start_up = runner.StartUpCpu(lang.Sample());
  const Seconds noise = std::max(kLeastNoise, start_up * kNoiseInStartUp);
  return {static_cast<double>(input.size() + outcome.output.size() + 1),
          std::max(outcome.cpu - start_up, noise).count()};
}

}  // namespace fuzzd
