#include "generators/lanes/lanes.h"

#include <array>

#include "generators/base/error.h"
#include "generators/comments/gaps.h"
#include "generators/comments/pairs.h"
#include "generators/whitespace/whitespace.h"

namespace fuzzd {
namespace {

// One probe: the seed as it is.
class CorpusGenerator : public Generator {
 public:
  uint64_t size() const override { return 1; }
  Sites At(uint64_t /*index*/) const override { return {}; }
  uint64_t illegal() const override { return 0; }
};

std::unique_ptr<Generator> MakeCorpusGenerator(const Seed& /*seed*/,
                                               const GeneratorOptions& /*options*/) {
  return std::make_unique<CorpusGenerator>();
}

constexpr std::array<LaneType, 5> kLaneTypes = {{
    {"corpus", 1, 1, false, MakeCorpusGenerator},
    {"gaps", 1, 4, true, MakeGapsGenerator},
    {"runs", 1, 1, true, MakeRunsGenerator},
    {"pairs", 1, 2, true, MakePairsGenerator},
    {"whitespace", 1, 1, true, MakeWhitespaceGenerator},
}};

}  // namespace

std::span<const LaneType> LaneTypes() { return kLaneTypes; }

const LaneType& FindLaneType(std::string_view name) {
  Strings names;
  for (const LaneType& type : kLaneTypes) {
    if (type.name == name) return type;
    names.emplace_back(type.name);
  }
  Fail("there is no lane '{}'; the lanes are {}", name, Join(names, ", "));
}

}  // namespace fuzzd
