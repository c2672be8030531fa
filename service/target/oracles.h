// The oracles by name. service/oracle applies them, and a target may switch some off.
#pragma once

#include <array>
#include <cstdint>

#include "generators/base/names.h"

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
  kVerbatimChanged,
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

inline constexpr std::array kOracleNames = {"meaning-changed",
                                            "output-unparsable",
                                            "crash",
                                            "hang",
                                            "rejects-valid",
                                            "comment-lost",
                                            "comment-duplicated",
                                            "comment-reordered",
                                            "verbatim-changed",
                                            "nondeterministic",
                                            "non-idempotent",
                                            "whitespace-sensitive",
                                            "superlinear",
                                            "drift",
                                            "audit",
                                            "order-sensitive",
                                            "line-breaks",
                                            "project"};
constexpr EnumNames NamesOf(Oracle /*any*/) { return {"oracle", kOracleNames}; }

}  // namespace fuzzd
