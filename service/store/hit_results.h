// What each build does with a stored hit's input, and what its reference does.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>
#include "service/store/findings.h"

namespace fuzzd {

enum class HitResult : uint8_t { kFails, kPasses, kUnconfirmed };

inline constexpr std::array kHitResultNames = {"fails", "passes", "unconfirmed"};
constexpr EnumNames NamesOf(HitResult /*any*/) { return {"result", kHitResultNames}; }

void StoreHitResult(Database& db, int64_t hit, int64_t build, HitResult result);

struct HitToReplay {
  int64_t id = 0;
  std::optional<HitResult> result;  // On the build that was asked about.
  bool stands_for_others = false;   // One of each context and kind does.
};

// The original first, and then those that stand for others or that the build has shown. Leaves out
// those that the last build to show them did not confirm.
std::vector<HitToReplay> HitsToReplay(Database& db, const Finding& finding, int64_t build);

// The rest are about the context's build and its reference.

void ForgetOtherReferences(Database& db, const RunContext& context);
// Up to `most` hits in these languages that have not been replayed on the reference.
std::vector<int64_t> UncomparedHits(Database& db, const RunContext& context,
                                    const Strings& languages, size_t most);
// A regression opens its finding, if that was unconfirmed.
void StoreComparison(Database& db, const RunContext& context, int64_t hit, Novelty novelty);

// Of one finding, together with those that were merged into it.
struct ComparedHits {
  std::optional<Novelty> novelty;
  int64_t simplest = 0;  // Of the hits with that novelty.
  int64_t uncompared = 0;
};

// By the finding's id.
std::map<std::string, ComparedHits> LoadComparisons(Database& db, const RunContext& context,
                                                    const Strings& languages);

}  // namespace fuzzd
