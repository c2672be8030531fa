// What is put to the oracles, and what they answer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/base/edit.h"
#include "generators/base/text.h"
#include "service/target/outcome.h"

namespace fuzzd {

// Most severe first.
enum class Oracle : uint8_t {
  kMeaningChanged,
  kOutputUnparsable,
  kCrash,
  kHang,
  kRejectsValid,
  kCommentLost,
  kCommentDuplicated,
  kCommentReordered,
  kNondeterministic,
  kNonIdempotent,
  kWhitespaceSensitive,
  kSuperlinear,
  kDrift,
  kAudit,
  kOrderSensitive,
  kLineBreaks,
  kProject,
};

std::string_view NameOf(Oracle oracle);
Oracle ParseOracle(std::string_view name);
Strings OracleNames();

// How an input differs from its twin, and so by which rules it is judged.
enum class Relation : uint8_t {
  kNone,
  kComments,
  kWhitespace,
  kOrder,      // Of a list that the target sorts.
  kFlat,       // It has a construct on one line where the twin has a name.
  kMustBreak,  // The same, but the construct is one that the target always breaks.
  kSize,       // It is a larger one of the same shape.
  kBroken,     // It has no twin, and need not be a program.
  kProject,    // It has no twin, and describes a folder.
};
inline bool HasTwin(Relation relation) {
  return relation != Relation::kNone && relation < Relation::kBroken;
}
// Its lane has made it as small as it can be, and knows what tells its bug from others.
inline bool IsShrunkByItsLane(Relation relation) {
  return relation >= Relation::kFlat && relation <= Relation::kSize;
}
std::string_view NameOf(Relation relation);
Relation ParseRelation(std::string_view name);

// An input is blamed only for what its twin does not do as well.
struct Case {
  std::string input;
  std::string twin;
  Relation relation = Relation::kNone;
  // The verdict only says where to look, as for a pack. So the input's validity is not put to the
  // real parser, and a target that is known to hang gets less time.
  bool only_screens = false;

  bool has_twin() const { return HasTwin(relation); }
  bool operator==(const Case&) const = default;
};

// The probe that the edits make of a seed.
Case CaseOf(std::string_view seed, const Edits& edits, Relation relation);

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
  std::optional<Strings> flipped;  // The decisions that differ between the passes, if traced.
  bool grows = false;              // The output does, with every pass.
  size_t tokens_read = 0;          // If not 0, the rest of a rejected input plays no part.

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
};

std::string_view Describe(Skip skip);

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
  const Violation* Find(Oracle oracle) const;
};

bool ShowsSameBug(const Verdict& verdict, const Violation& goal);

}  // namespace fuzzd
