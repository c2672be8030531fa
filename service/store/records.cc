#include "service/store/records.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "generators/base/hash.h"

namespace fuzzd {
namespace {

constexpr std::array<std::string_view, 4> kStateNames = {"open", "reopened", "fixed",
                                                         "unconfirmed"};
constexpr size_t kIdDigits = 12;

}  // namespace

Case StoredHit::ToCase() const { return CaseOf(seed, edits, relation); }

void Edges::Add(const Edges& later) {
  if (later.at_start) at_start = std::min(at_start.value_or(INT64_MAX), *later.at_start);
  at_end = std::max(at_end, later.at_end);
}

std::string_view Finding::StateName() const {
  return ignored_because && IsPresent() ? "ignored" : NameOf(state);
}

std::string_view NameOf(State state) { return kStateNames[static_cast<size_t>(state)]; }

State ParseState(std::string_view name) {
  return static_cast<State>(std::ranges::find(kStateNames, name) - kStateNames.begin());
}

std::string FindingId(std::string_view target, std::string_view signature) {
  return Sha256(fmt::format("{}\n{}", target, signature)).substr(0, kIdDigits);
}

}  // namespace fuzzd
