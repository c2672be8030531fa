// The nesting and size lanes. An index is one shape, or one program that is tried as it is.
#include <fmt/core.h>

#include <mutex>

#include "generators/growth/shapes.h"
#include "service/sources/sources.h"
#include "service/sources/study.h"
#include "service/sources/written.h"

namespace fuzzd {
namespace {

constexpr PacedSource::Pace kPace = {.work = 50'000, .most = 1};
// Up to here, an input is also put to every other oracle.
constexpr GrowthLimits kSmall = {.size = 128, .bytes = 1500};
constexpr uint32_t kMaxNestedBytes = 1 << 20;

class GrowthSource : public PacedSource {
 public:
  GrowthSource(const SourceInput& input, std::vector<Shape> shapes,
               const std::map<std::string, std::string>& once, GrowthLimits limits)
      : PacedSource(input.dialect, kPace),
        lane_(input.lane),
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

  std::optional<Case> Rebuild(const Label& label) const override {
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
    for (const uint32_t size :
         screening.passed.empty() ? std::vector<uint32_t>{1} : screening.passed) {
      std::string text = shape.At(size);
      const bool is_slow = screening.is_suspect() && size > 1 && 2 * size > screening.passed.back();
      if (size <= kSmall.size && text.size() <= kSmall.bytes && !is_slow) {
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
    const Study study = Measure(judge, shape, limits_, screening);
    result.probes += study.runs;
    if (const std::optional<Boundary>& found = study.boundary) {
      result.hits.push_back(WrittenHit(LabelOf(shape.name, found->size), found->input,
                                       found->violation,
                                       lane_ + " " + GrowingKinds(dialect().language(), shape)));
      result.hits.back().growth = found->table;
    }
  }

  ChunkResult Run(Judge& judge, uint64_t begin, uint64_t end) const override {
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

}  // namespace

std::unique_ptr<Source> MakeNestingSource(const SourceInput& input) {
  return std::make_unique<GrowthSource>(
      input, NestingShapes(input.material(true)->stock()), std::map<std::string, std::string>(),
      GrowthLimits{input.settings.nesting_depth, kMaxNestedBytes});
}

std::unique_ptr<Source> MakeSizeSource(const SourceInput& input) {
  const std::shared_ptr<const Material> material = input.material(false);
  const uint32_t bytes = input.settings.size_bytes;
  return std::make_unique<GrowthSource>(input, SizeShapes(material->stock()),
                                        OneShots(material->stock()), GrowthLimits{bytes, bytes});
}

}  // namespace fuzzd
