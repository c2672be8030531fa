// How an input relates to its twin, and so how it is judged and shrunk. A lane whose probes need
// other rules than the three here defines a relation in its own file.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "generators/base/text.h"

namespace fuzzd {

class Judge;
struct Case;
struct JudgeOptions;
struct Verdict;
struct Violation;

struct Relation {
  enum class Form : uint8_t { kProgram, kBytes, kFolder };

  // Stored with hits and in baselines.
  std::string_view name;
  Form form = Form::kProgram;
  bool has_twin = false;
  // Judges in place of the oracles for programs.
  std::vector<Verdict> (*judge)(const Judge&, std::span<const Case>, const JudgeOptions&) = nullptr;
  // The verdict rests on CPU time, so one run decides and the outputs are beside the point.
  bool is_timed = false;

  // Shrinking leaves the edits between the input and its twin as they are.
  bool keeps_edits = false;
  // Other bugs that shrinking comes across become hits.
  bool reports_slips = true;
  // The shrinker does not touch it, and the hit's context tells its bug from others.
  bool is_shrunk_by_lane = false;
  // For such a one, if the hit is not yet as small as it can be.
  std::string (*shrink)(Judge&, const std::string& input, const Violation& goal) = nullptr;
  // Shell commands that show the bug, if feeding the input to the target would not. The last runs
  // it.
  Strings (*commands)(const Judge&, const Case&) = nullptr;
  // What the target needs beyond its own arguments in order to format the case's input.
  Strings (*arguments)(const Judge&, const Case&) = nullptr;

  // A program that is put to every oracle, and whose twin, if any, differs only in its gaps.
  bool is_ordinary() const { return judge == nullptr; }

  static const Relation kNone;
  static const Relation kComments;
  static const Relation kWhitespace;
};

inline constexpr Relation Relation::kNone{.name = "none"};
inline constexpr Relation Relation::kComments{.name = "comments", .has_twin = true};
inline constexpr Relation Relation::kWhitespace{
    .name = "whitespace", .has_twin = true, .keeps_edits = true};

}  // namespace fuzzd
