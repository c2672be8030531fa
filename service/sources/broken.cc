#include <fmt/core.h>

#include <mutex>

#include "generators/broken/damage.h"
#include "generators/syntax/seed.h"
#include "service/sources/shared_seed.h"
#include "service/sources/sources.h"

namespace fuzzd {
namespace {

constexpr uint64_t kMostPerStep = 128;
constexpr uint64_t kMaxBatchBytes = 2 << 20;
// The whole list takes fifty times the size of its seed, so only this much of it is kept.
constexpr uint64_t kDamagePerWindow = 1 << 16;

Label LabelOf(const Damage& damage) {
  return {.kind = fmt::format("broken:{}", damage.kind), .offsets = {damage.edit.span.begin}};
}

class BrokenSource : public PacedSource {
 public:
  explicit BrokenSource(const SourceInput& input)
      : PacedSource(input.dialect,
                    {static_cast<double>(input.seed.size()) + kBytesPerFormat, kMostPerStep}),
        seed_(SharedSeed(input.dialect.language(), input.seed)),
        tree_(seed_->tree()),
        size_(MoveWindow(0)) {}

  uint64_t size() const override { return size_; }
  std::string_view seed() const override { return tree_.text(); }

  std::optional<Case> Rebuild(const Label& label) const override {
    for (const Damage& damage : ListDamage(tree_)) {
      const Label own = LabelOf(damage);
      if (own.kind == label.kind && own.offsets == label.offsets) return CaseOf(damage);
    }
    return std::nullopt;
  }

 private:
  // Returns the size of the whole list.
  uint64_t MoveWindow(uint64_t begin) const {
    const std::vector<Damage> all = ListDamage(tree_);
    const auto part = std::span(all).subspan(begin, std::min(kDamagePerWindow, all.size() - begin));
    window_.assign(part.begin(), part.end());
    window_begin_ = begin;
    return all.size();
  }

  std::vector<Damage> DamageIn(uint64_t begin, uint64_t end) const {
    const std::lock_guard lock(mutex_);
    std::vector<Damage> damage;
    for (uint64_t index = begin; index < end; ++index) {
      if (index < window_begin_ || index >= window_begin_ + window_.size())
        MoveWindow(index - index % kDamagePerWindow);
      damage.push_back(window_[index - window_begin_]);
    }
    return damage;
  }

  Case CaseOf(const Damage& damage) const {
    return {.input = Splice(tree_.text(), {damage.edit}), .relation = Relation::kBroken};
  }

  ChunkResult Run(Judge& judge, uint64_t begin, uint64_t end) const override {
    ChunkResult result{.probes = static_cast<int64_t>(end - begin)};
    const uint64_t batch = 1 + kMaxBatchBytes / (tree_.text().size() + 1);
    for (; begin < end; begin += batch) AddHits(judge, begin, std::min(begin + batch, end), result);
    return result;
  }

  void AddHits(Judge& judge, uint64_t begin, uint64_t end, ChunkResult& result) const {
    const std::vector<Damage> all = DamageIn(begin, end);
    std::vector<Case> cases;
    cases.reserve(all.size());
    for (const Damage& damage : all) cases.push_back(CaseOf(damage));
    const std::vector<Verdict> verdicts = judge.Run(cases);
    for (size_t i = 0; i < verdicts.size(); ++i) {
      if (verdicts[i].violations.empty()) continue;
      const Violation& violation = verdicts[i].violations[0];
      const Damage& damage = all[i];
      const Surroundings around =
          Surroundings::Of(tree_, tree_.TokensBefore(damage.edit.span.begin));
      const std::string place = fmt::format("{} under {}", damage.kind, tree_[around.parent].kind);
      result.hits.push_back({LabelOf(damage),
                             {damage.edit},
                             Relation::kBroken,
                             violation,
                             ContextOf(tree_, around),
                             GroupKey(violation, place)});
    }
  }

  const std::shared_ptr<const Seed> seed_;
  const Tree& tree_;
  mutable std::mutex mutex_;
  mutable std::vector<Damage> window_;
  mutable uint64_t window_begin_ = 0;
  const uint64_t size_;
};

}  // namespace

std::unique_ptr<Source> MakeBrokenSource(const SourceInput& input) {
  return std::make_unique<BrokenSource>(input);
}

}  // namespace fuzzd
