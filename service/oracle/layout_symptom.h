// How one layout of a program first differs from another.
#pragma once

#include <cstdint>
#include <string>

namespace fuzzd {

struct LayoutSymptom {
  enum class Kind : uint8_t {
    kTokens,
    kCommentText,
    kCommentForward,
    kCommentBack,
    kSpacing,
    kIndentation,
    kLineEnds,
    kOtherBlank,  // The blank that was `before` is `after`.
  };
  enum class Blank : uint8_t { kNothing, kSpace, kLineBreak, kBlankLine };

  Kind kind = Kind::kTokens;
  Blank before = Blank::kNothing;
  Blank after = Blank::kNothing;
  // What lies on each side of a blank that changes.
  bool comment_left = false;
  bool comment_right = false;

  bool MovesComment() const { return kind == Kind::kCommentForward || kind == Kind::kCommentBack; }
  bool InvolvesComment() const {
    return kind == Kind::kCommentText || MovesComment() || comment_left || comment_right;
  }

  // Such as "a space becomes a line break between code and a comment".
  std::string Describe() const;
  std::string DescribeWithoutSides() const;
  // As what the second pass does after the first has done something.
  std::string DescribeAsSequel() const;
};

}  // namespace fuzzd
