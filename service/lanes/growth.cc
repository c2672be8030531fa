// The nesting and size lanes. An index is one shape, or one program that is tried as it is.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "generators/growth/shapes.h"
#include "service/lanes/growth_search.h"
#include "service/lanes/lane.h"
#include "service/lanes/written.h"
#include "service/oracle/failure.h"
#include "service/target/error_formats.h"

namespace fuzzd {
namespace {

constexpr uint32_t kLeastSizeToTimeParser = 8;
constexpr Seconds kTimeForParser(1);
constexpr PacedSource::Pace kShapePace = {.work = 50'000, .most = 1};
// Up to here, an input is also put to every other oracle.
constexpr GrowthLimits kSmall = {.size = 128, .bytes = 1500};
constexpr uint32_t kMaxNestedBytes = 1 << 20;

// The lane asks for far more before it reports one, so that a finding does not come and go with
// the machine's load.
constexpr double kLeastSecondsToStay = 0.1;
constexpr double kLeastExponentToStay = 1.4;

bool OverflowsStack(const Outcome& outcome) {
  return ErrorFormats::Bundled().overflow.Finds(outcome.message);
}

Violation OfFailure(const Judge& judge, const Case& one, const Outcome& failed, Seconds limit) {
  Violation violation = ViolationOf(failed, judge.lang.spec().errors);
  // Which of its limits a blow-up meets first depends on the machine.
  if (failed.out_of_memory) violation = {.oracle = Oracle::kHang, .note = failed.ending};
  // Its frames are wherever the stack happened to end.
  if (OverflowsStack(failed)) {
    violation.detail = "the stack overflows";
    violation.detail_names_cause = true;
  }
  if (const auto parse = judge.stages.find(std::string(kParseStage)); parse != judge.stages.end()) {
    const bool parses = parse->second->Time(one.input, limit)->ok();
    const std::string stage = parses ? "in the formatter" : "in the parser";
    violation.detail += (violation.detail.empty() ? "" : " ") + stage;
    violation.note += ", " + stage;
  }
  return violation;
}

// The input fails though its twin does not, or costs more than its size explains.
Verdict JudgeGrowth(const Judge& judge, const Case& one, const AskOptions& ask) {
  const Seconds limit = judge.programs.formatter.limits.time * (ask.alone ? 2 : 1);
  const OutcomePtr parsed = judge.validator ? judge.validator->AskOne(one.input) : nullptr;
  // Languages limit nesting too. A parser that only ran out of stack has not said no.
  if (parsed && !parsed->ok() && !OverflowsStack(*parsed)) return {.skip = Skip::kDoesNotParse};
  Verdict verdict{.validated = parsed && parsed->ok()};
  verdict.of_twin = judge.formatter->Time(one.twin, limit);
  if (!verdict.of_twin->ok()) return {.skip = Skip::kSeedFails};
  verdict.first = judge.formatter->Time(one.input, limit);
  if (verdict.first->kind == Outcome::Kind::kRejected && !verdict.validated) {
    verdict.skip = Skip::kDoesNotParse;
  } else if (!verdict.first->ok()) {
    verdict.violations = {OfFailure(judge, one, *verdict.first, limit)};
  } else {
    const std::array points = {CostOf(*judge.formatter, judge.lang, one.twin, *verdict.of_twin),
                               CostOf(*judge.formatter, judge.lang, one.input, *verdict.first)};
    if (points[1].cost < kLeastSecondsToStay || FitExponent(points) < kLeastExponentToStay)
      return verdict;
    verdict.violations = {
        {.oracle = Oracle::kSuperlinear,
         .note = fmt::format("{} bytes take {:.2f} s of CPU time, and {} bytes {:.2f} s",
                             one.input.size(), points[1].cost, one.twin.size(), points[0].cost)}};
  }
  return verdict;
}

std::vector<Verdict> JudgeSizes(const Judge& judge, std::span<const Case> cases,
                                const JudgeOptions& options) {
  std::vector<Verdict> verdicts;
  for (const Case& one : cases) verdicts.push_back(JudgeGrowth(judge, one, options.ask));
  return verdicts;
}

// The twin is a smaller input of the same shape.
constexpr Relation kSizeRelation{.name = "size",
                                 .has_twin = true,
                                 .judge = JudgeSizes,
                                 .is_timed = true,
                                 .is_shrunk_by_lane = true};

class GrowthSource : public PacedSource {
 public:
  GrowthSource(const SourceInput& input, std::string lane, std::vector<Shape> shapes,
               const std::map<std::string, std::string>& once, GrowthLimits limits)
      : PacedSource(input.lang, kShapePace),
        lane_(std::move(lane)),
        shapes_(std::move(shapes)),
        limits_(limits),
        identity_(fmt::format("{} to {} and {} bytes\n", lane_, limits.size, limits.bytes)) {
    for (const auto& [name, text] : once) {
      once_.push_back({LabelOf(name, 0), text});
      identity_ += name + "\n" + text;
    }
    // One that the corpus shows is the same shape whichever file it came from.
    for (const Shape& shape : shapes_)
      identity_ += shape.name + "\n" + (shape.name.starts_with(kSeenPrefix) ? "" : shape.At(1));
  }

  uint64_t size() const override { return shapes_.size() + (once_.empty() ? 0 : 1); }
  std::string_view seed() const override { return identity_; }

  std::optional<Case> Rebuild(const Label& label) const {
    const uint32_t size = label.offsets[0];
    for (const Written& written : once_) {
      if (written.label.kind == label.kind) return Case{written.bare};
    }
    for (const Shape& shape : shapes_) {
      if (LabelOf(shape.name, size).kind == label.kind && size <= limits_.size)
        return Case{shape.At(size)};
    }
    return std::nullopt;
  }

 private:
  Label LabelOf(const std::string& name, uint32_t size) const {
    return {.kind = lane_ + ":" + name, .offsets = {size}};
  }

  Screening ScreeningOf(Judge& judge, const Shape& shape) const {
    {
      const std::lock_guard lock(mutex_);
      if (const auto known = screenings_.find(&shape); known != screenings_.end())
        return known->second;
    }
    const Screening screening = Screen(judge, shape, limits_);
    const std::lock_guard lock(mutex_);
    return screenings_.emplace(&shape, screening).first->second;
  }

  // It would only show that part's bug again.
  bool HasSuspectPart(Judge& judge, const Shape& shape) const {
    const Strings parts = Split(shape.name, '+');
    return parts.size() > 1 && std::ranges::any_of(shapes_, [&](const Shape& other) {
             return Contains(parts, other.name) && ScreeningOf(judge, other).is_suspect();
           });
  }

  void JudgeSmall(Judge& judge, const Shape& shape, const Screening& screening,
                  ChunkResult& result) const {
    std::vector<Written> small;
    bool is_parsed_in_time = true;
    for (const uint32_t size :
         screening.passed.empty() ? std::vector<uint32_t>{1} : screening.passed) {
      std::string text = shape.At(size);
      const bool is_slow = screening.is_suspect() && size > 1 && 2 * size > screening.passed.back();
      const bool is_small = size <= kSmall.size && text.size() <= kSmall.bytes && !is_slow;
      // The language's parser can blow up on a shape too, and has far longer to answer.
      if (is_small && is_parsed_in_time && size >= kLeastSizeToTimeParser && judge.validator)
        is_parsed_in_time =
            judge.validator->Glance(text, kTimeForParser).kind != Outcome::Kind::kHung;
      if (is_small && is_parsed_in_time) {
        small.push_back({LabelOf(shape.name, size), std::move(text), {}, lane_ + " " + shape.name});
      } else {
        ++result.probes;
      }
    }
    JudgeWritten(judge, small, result);
  }

  void RunShape(Judge& judge, const Shape& shape, ChunkResult& result) const {
    std::vector<Written> first = {{LabelOf(shape.name, 2), shape.At(2)}};
    DropInvalid(judge, first, result);
    if (first.empty()) return;
    if (HasSuspectPart(judge, shape)) {
      ++result.skipped;
      return;
    }
    const Screening screening = ScreeningOf(judge, shape);
    JudgeSmall(judge, shape, screening, result);
    const GrowthResult measured = Measure(judge, shape, limits_, screening, &kSizeRelation);
    result.probes += measured.runs;
    if (const std::optional<Boundary>& found = measured.boundary) {
      result.hits.push_back(WrittenHit(LabelOf(shape.name, found->size), found->input,
                                       found->violation,
                                       lane_ + " " + GrowingKinds(lang().language(), shape)));
      result.hits.back().growth = found->table;
    }
  }

  ChunkResult Run(const JudgeOf& judge_of, uint64_t begin, uint64_t end) const override {
    Judge& judge = judge_of(lang());
    ChunkResult result;
    const uint64_t first_shape = size() - shapes_.size();
    for (uint64_t index = begin; index < end; ++index) {
      if (index < first_shape) {
        JudgeWritten(judge, once_, result);
      } else {
        RunShape(judge, shapes_[index - first_shape], result);
      }
    }
    return result;
  }

  const std::string lane_;
  const std::vector<Shape> shapes_;
  std::vector<Written> once_;
  const GrowthLimits limits_;
  std::string identity_;
  mutable std::mutex mutex_;
  mutable std::map<const Shape*, Screening> screenings_;
};

class GrowthLane : public Lane {
 public:
  using Make = std::function<std::unique_ptr<GrowthSource>(const SourceInput&)>;

  GrowthLane(std::string lane, const LaneSettings& all, Make make)
      : Lane(std::move(lane), all), make_(std::move(make)) {
    is_slow_to_start = true;
  }

  std::unique_ptr<Source> Open(const SourceInput& input) const override { return make_(input); }

  std::optional<Case> Rebuild(const SourceInput& input, Label& label,
                              const Strings& /*swept*/) const override {
    return make_(input)->Rebuild(label);
  }

 private:
  const Make make_;
};

}  // namespace

std::unique_ptr<Lane> MakeNestingLane(const LaneSettings& settings) {
  const Table table = settings.Of("nesting");
  table.AllowOnly({"weight", "vary", "depth"});
  const GrowthLimits limits{static_cast<uint32_t>(table.Int("depth", 256, 1, 100'000)),
                            kMaxNestedBytes};
  return std::make_unique<GrowthLane>("nesting", settings, [limits](const SourceInput& input) {
    return std::make_unique<GrowthSource>(input, "nesting", NestingShapes(*input.pieces(true)),
                                          std::map<std::string, std::string>(), limits);
  });
}

std::unique_ptr<Lane> MakeSizeLane(const LaneSettings& settings) {
  const Table table = settings.Of("size");
  table.AllowOnly({"weight", "vary", "bytes"});
  const auto bytes = static_cast<uint32_t>(table.Int("bytes", 64 << 10, 100, 16 << 20));
  auto lane = std::make_unique<GrowthLane>("size", settings, [bytes](const SourceInput& input) {
    const std::shared_ptr<const SeedPieces> seeds = input.pieces(false);
    return std::make_unique<GrowthSource>(input, "size", SizeShapes(*seeds), OneShots(*seeds),
                                          GrowthLimits{bytes, bytes});
  });
  lane->relations = {&kSizeRelation};
  return lane;
}

}  // namespace fuzzd
