#include <fmt/core.h>

#include "generators/broken/damage.h"
#include "generators/syntax/seed.h"
#include "service/sources/sources.h"

namespace fuzzd {
namespace {

constexpr uint64_t kMostPerStep = 128;

Label LabelOf(const Damage& damage) {
  return {.kind = fmt::format("broken:{}", damage.kind), .offsets = {damage.edit.span.begin}};
}

class BrokenSource : public PacedSource {
 public:
  explicit BrokenSource(const SourceInput& input)
      : PacedSource(input.dialect,
                    {static_cast<double>(input.seed.size()) + kBytesPerFormat, kMostPerStep}),
        tree_(input.dialect.language().Parse(input.seed)),
        damage_(ListDamage(tree_)) {}

  uint64_t size() const override { return damage_.size(); }
  std::string_view seed() const override { return tree_.text(); }

  std::optional<Case> Rebuild(const Label& label) const override {
    for (const Damage& damage : damage_) {
      const Label own = LabelOf(damage);
      if (own.kind == label.kind && own.offsets == label.offsets) return CaseOf(damage);
    }
    return std::nullopt;
  }

 private:
  Case CaseOf(const Damage& damage) const {
    return {.input = Splice(tree_.text(), {damage.edit}), .relation = Relation::kBroken};
  }

  ChunkResult Run(Judge& judge, uint64_t begin, uint64_t end) const override {
    std::vector<Case> cases;
    for (uint64_t index = begin; index < end; ++index) cases.push_back(CaseOf(damage_[index]));
    ChunkResult result{.probes = std::ssize(cases)};
    const std::vector<Verdict> verdicts = judge.Run(cases);
    for (size_t i = 0; i < verdicts.size(); ++i) {
      if (verdicts[i].violations.empty()) continue;
      const Violation& violation = verdicts[i].violations[0];
      const Damage& damage = damage_[begin + i];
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
    return result;
  }

  const Tree tree_;
  const std::vector<Damage> damage_;
};

}  // namespace

std::unique_ptr<Source> MakeBrokenSource(const SourceInput& input) {
  return std::make_unique<BrokenSource>(input);
}

}  // namespace fuzzd
