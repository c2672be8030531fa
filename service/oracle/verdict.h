// What is put to the oracles, and what they answer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generators/base/text.h"
#include "service/oracle/layout_symptom.h"
#include "service/oracle/relation.h"
#include "service/target/oracles.h"
#include "service/target/outcome.h"

namespace fuzzd {

// An input is blamed only for what its twin does not do as well.
struct Case {
  std::string input;
  std::string twin;
  const Relation* relation = &Relation::kNone;
  // The verdict only says where to look, as for a pack. So the input's validity is not put to the
  // real parser, and a target that is known to hang gets less time.
  bool only_screens = false;

  bool has_twin() const { return relation->has_twin; }
  bool operator==(const Case&) const = default;
};

// Where in a file something went wrong, so that a pack's culprit can be guessed.
struct Spot {
  Span code;  // Measured with a CodeRuler.
  std::vector<int> markers;
};

struct Violation {
  Oracle oracle = Oracle::kCrash;
  // What tells this bug from others of the same oracle. It holds nothing of the input's text.
  std::string detail;
  std::string note;                 // For people, about this input.
  bool detail_names_cause = false;  // All hits with this detail are one finding.
  std::vector<Spot> spots;
  std::optional<LayoutSymptom> layout;  // If two layouts were compared.
  std::optional<Strings> flipped;       // The decisions that differ between the passes, if traced.
  bool grows = false;                   // The output does, with every pass.
  bool gives_up = false;      // The target leaves the code around the probe as it was written.
  std::string general_cause;  // What it shares with other bugs. It decides nothing.

  // One bug upsets a layout in different ways in different code.
  std::string TellingDetail() const { return layout && !detail_names_cause ? "" : detail; }
  bool DamagesCode() const { return oracle <= Oracle::kOutputUnparsable; }

  // Whether it keeps the other oracles from seeing the rest of the file.
  bool Masks() const { return oracle <= Oracle::kRejectsValid; }
  // Whether it leaves probes nothing to be compared with. A changed meaning cancels out.
  bool SpoilsSeed() const { return Masks() && oracle != Oracle::kMeaningChanged; }
};

enum class Skip : uint8_t {
  kNone,
  kNotTheSameProgram,  // The probe changed more than comments or whitespace.
  kDoesNotParse,       // The file is invalid, and the target says so too.
  kSeedFails,          // The twin cannot be formatted, so there is nothing to compare with.
  kRefusedOnPurpose,
};

inline constexpr std::array kSkipTexts = {
    "", "the probe is not the same program as its seed", "the file does not parse",
    "the target cannot format the seed", "the target refuses such code on purpose"};
constexpr EnumNames NamesOf(Skip /*any*/) { return {"reason to skip", kSkipTexts}; }

struct Verdict {
  Skip skip = Skip::kNone;
  std::vector<Violation> violations;  // Most severe first.
  bool validated = false;             // The language's own parser accepted the input.
  bool reference_failed = false;      // Only the reference build could not format it.
  OutcomePtr first;
  OutcomePtr refusal;  // If set, the target's own check withheld `first`.
  OutcomePtr second;
  OutcomePtr of_twin;
  OutcomePtr of_reference;

  bool passed() const { return skip == Skip::kNone && violations.empty(); }
  const Violation* Find(Oracle oracle) const {
    const auto found = std::ranges::find(violations, oracle, &Violation::oracle);
    return found == violations.end() ? nullptr : &*found;
  }
};

inline bool ShowsSameBug(const Verdict& verdict, const Violation& goal) {
  return !verdict.violations.empty() && verdict.violations[0].oracle == goal.oracle &&
         verdict.violations[0].detail == goal.detail;
}

}  // namespace fuzzd
