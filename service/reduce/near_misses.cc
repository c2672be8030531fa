#include "service/reduce/near_misses.h"

#include <algorithm>
#include <set>

#include "service/reduce/shrinker.h"
#include "service/reduce/trials.h"
#include "service/reduce/variants.h"

namespace fuzzd {
namespace {

constexpr size_t kMostSmallerNeighbours = 32;
constexpr size_t kMostOtherNeighbours = 40;
constexpr size_t kOthersForEachNode = 2;
constexpr size_t kOtherSurroundings = 4;
// One that is larger was not shrunk, and has no near misses.
constexpr size_t kLargestReproduction = 4000;

Variants SmallerThan(const Language& language, const FailingCase& failing) {
  struct Enough {};
  Variants smaller;
  std::vector<ShrinkJob> jobs = {{.failing = failing, .keep_both_sides = false}};
  try {
    Shrink(language, jobs, Effort::kFull, kMostSmallerNeighbours,
           [&](std::span<const Trial> trials) -> std::vector<Answer> {
             for (const Trial& trial : trials) smaller.push_back(trial.failing);
             throw Enough();
           });
  } catch (const Enough&) {
    return smaller;
  }
  return smaller;
}

Variants AsLargeAs(const Language& language, const FailingCase& failing) {
  const Tree tree = language.Parse(failing.input);
  const Subject subject{language, failing, tree};
  Variants others = InOtherSurroundings(subject, kRoot, kOtherSurroundings);
  for (NodeId id = kRoot + 1; id < tree.size() && others.size() < kMostOtherNeighbours; ++id)
    std::ranges::move(WithOthersFor(subject, id, kOthersForEachNode), std::back_inserter(others));
  return others;
}

// The bytes of both that lie between their common start and their common end.
size_t BytesApart(std::string_view a, std::string_view b) {
  const size_t start = std::ranges::mismatch(a, b).in1 - a.begin();
  a.remove_prefix(start);
  b.remove_prefix(start);
  const size_t end = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
  return a.size() + b.size() - 2 * end;
}

}  // namespace

Neighbourhood NeighbourhoodOf(Judge& judge, const Case& reproduction, const Violation& violation,
                              size_t enough) {
  const Language& language = judge.lang.language();
  FailingCase failing = FailingCase::Of(language, reproduction);
  if (!reproduction.has_twin() && reproduction.relation->is_ordinary())
    AdoptComments(language, failing);
  Variants variants;
  if (failing.input.size() <= kLargestReproduction) {
    variants = SmallerThan(language, failing);
    if (failing.relation->is_ordinary())
      std::ranges::move(AsLargeAs(language, failing), std::back_inserter(variants));
  }
  std::ranges::stable_sort(
      variants, {}, [&](const FailingCase& one) { return BytesApart(one.input, failing.input); });
  if (!failing.to_twin.empty())
    variants.insert(variants.begin(), {Splice(failing.input, failing.to_twin)});

  std::vector<Case> cases;
  std::set<std::string> seen = {failing.input};
  for (const FailingCase& variant : variants) {
    if (!seen.insert(variant.input).second) continue;
    cases.push_back(variant.ToCase());
    cases.back().only_screens = true;
  }
  Neighbourhood around;
  for (std::span<const Case> rest = cases; !rest.empty() && around.near_misses.size() < enough;) {
    const size_t count = std::min(rest.size(), enough - around.near_misses.size());
    const std::vector<Verdict> verdicts = judge.Run(rest.first(count), {.impatient = true});
    for (size_t i = 0; i < count; ++i) {
      if (!verdicts[i].first) continue;
      if (verdicts[i].passed()) around.near_misses.push_back({rest[i], verdicts[i].first});
      if (HasSymptom(verdicts[i], violation))
        around.failing.push_back({rest[i], verdicts[i].first});
    }
    rest = rest.subspan(count);
  }
  return around;
}

}  // namespace fuzzd
