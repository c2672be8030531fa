#include "service/oracle/layout_symptom.h"

#include <fmt/core.h>

#include <array>

namespace fuzzd {
namespace {

constexpr std::array kLayoutTexts = {"tokens change",           "a comment's text changes",
                                     "a comment moves forward", "a comment moves back",
                                     "the spacing changes",     "the indentation changes",
                                     "the line ends change"};
constexpr std::array kBlankTexts = {"nothing", "a space", "a line break", "a blank line"};

}  // namespace

std::string LayoutSymptom::DescribeWithoutSides() const {
  if (kind != Kind::kOtherBlank) return kLayoutTexts[static_cast<size_t>(kind)];
  return fmt::format("{} becomes {}", kBlankTexts[static_cast<size_t>(before)],
                     kBlankTexts[static_cast<size_t>(after)]);
}

std::string LayoutSymptom::Describe() const {
  if (kind == Kind::kTokens || kind == Kind::kCommentText || MovesComment())
    return DescribeWithoutSides();
  return fmt::format("{} between {} and {}", DescribeWithoutSides(),
                     comment_left ? "a comment" : "code", comment_right ? "a comment" : "code");
}

std::string LayoutSymptom::DescribeAsSequel() const {
  if (!InvolvesComment()) return ", and the second lays that code out anew";
  return ", and then " + (MovesComment() ? "a comment moves" : DescribeWithoutSides());
}

}  // namespace fuzzd
