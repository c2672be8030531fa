// The plain values that go into the store and come out of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "generators/base/hash.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

// On whose behalf something is stored.
struct RunContext {
  std::string target;
  Strings args;
  int64_t build = 0;
  std::optional<int64_t> run;
  bool varies_options = false;       // Then findings that need other arguments concern the run too.
  std::optional<int64_t> reference;  // A build.
};

enum class Origin : uint8_t {
  kWritten,
  kFormatted,
  kAcceptedPart,
  kShrunk,
  kGenerated,
  kStandIn,
  kSection
};

struct SeedRecord {
  int64_t id = 0;
  std::string hash;
  std::string language;
  Origin origin = Origin::kWritten;
  std::string path;
  std::string bytes;
};

enum class State : uint8_t { kOpen, kReopened, kFixed, kUnconfirmed };
inline constexpr std::array kStateNames = {"open", "reopened", "fixed", "unconfirmed"};
constexpr EnumNames NamesOf(State /*any*/) { return {"state", kStateNames}; }

// What an older build does with an input that fails on this one. Of several, the last here counts.
enum class Novelty : uint8_t {
  kUnconfirmed,  // It passes, but so does this build's real command line.
  kOld,
  kUnknown,  // It skips the input, or fails in a way that hides the answer.
  kRegression,
};

inline constexpr std::array kNoveltyNames = {"unconfirmed", "old", "unknown", "regression"};
constexpr EnumNames NamesOf(Novelty /*any*/) { return {"novelty", kNoveltyNames}; }

// How far an input is from what people write.
enum class Oddness : uint8_t { kPlainCode, kUsualPlace, kOddPlace, kSeveral, kNoProgram };
inline constexpr std::array kOddnessNames = {"plain-code", "usual-place", "odd-place", "several",
                                             "no-program"};
constexpr EnumNames NamesOf(Oddness /*any*/) { return {"oddness", kOddnessNames}; }

struct Finding {
  std::string id;
  std::string target;
  std::string language;
  Oracle oracle = Oracle::kCrash;
  std::string signature;
  std::string detail;
  std::string summary;
  std::string context;
  Strings args;
  State state = State::kOpen;
  bool shrunk = false;
  std::string label;
  std::optional<int64_t> original;  // A hit's id.
  Case minimal;                     // Empty until it is shrunk.
  bool validated = false;
  std::optional<double> flaky_rate;
  std::optional<int64_t> opened_run;
  std::optional<int64_t> checked_build;
  std::optional<std::string> merged_into;
  std::optional<std::string> ignored_because;
  std::string note;
  Strings tags;
  int64_t hits = 0;                          // With those of the findings merged into it.
  std::optional<std::string> known_because;  // Set if it is in the baseline, even to "".
  std::optional<double> found_at;            // When it was first confirmed.
  std::optional<double> opened_at;           // When it was last opened or reopened.
  std::optional<Novelty> novelty;
  bool fixed_in_part = false;  // Some of its inputs pass.
  bool outdated = false;       // The shrunk one is among them, and the original is not.
  std::string title;           // Empty until a sweep has shrunk it.
  std::string pattern;         // JSON. Empty if its lane shrank it.
  std::string family;
  Oddness oddness = Oddness::kOddPlace;
  std::string signing;
  // An accepted finding that held one of its hits, and so has it accepted too.
  std::optional<std::string> split_from;
  std::string suspects = "[]";            // JSON.
  std::optional<std::string> located_on;  // The pin that those are places of.
  bool unseen = false;                    // Since it last opened or reopened.
  Strings former_ids;                     // Only as a baseline lists them.

  bool IsPresent() const { return state == State::kOpen || state == State::kReopened; }
  bool IsNew() const {
    return unseen && shrunk && IsPresent() && !ignored_because && !known_because && !merged_into;
  }
  const std::string& Title() const { return title.empty() ? summary : title; }
  // As shown to users: "ignored" stands in front of "open".
  std::string_view StateName() const {
    return ignored_because && IsPresent() ? "ignored" : NameOf(state);
  }
};

inline std::string FindingId(std::string_view target, std::string_view signature) {
  constexpr size_t kDigits = 12;
  return Sha256(fmt::format("{}\n{}", target, signature)).substr(0, kDigits);
}

}  // namespace fuzzd
