// Puts other inputs to the target on behalf of reductions, and reads the verdicts.
#pragma once

#include <span>
#include <vector>

#include "service/reduce/reducer.h"

namespace fuzzd {

// A trial's owner is an index into these.
using Reductions = std::vector<Reduction*>;

const Violation& GoalOf(const Reduction& one);

// Parsers leave some errors to later stages, and a formatter is free to refuse those too.
bool RestsOnLegality(const Reduction& one);

bool HasSymptom(const Verdict& verdict, const Violation& goal);

// The keywords and signs, but for separators, that the output has fewer of than the input.
// Sorted. They are counted in the text, as the output may not parse.
Strings DroppedTokens(const Language& language, const std::string& input, const Verdict& verdict);

std::vector<Verdict> JudgeTrials(Judge& judge, const Reductions& group,
                                 const std::vector<const Trial*>& trials,
                                 bool (*only_screens)(const Reduction&));

// The answers to experiments. One says nothing if its input is not valid, or if the tokens that
// the owner has `dropped` go there too, without harm.
std::vector<Answer> Observe(Judge& judge, const Reductions& group, std::span<const Trial> trials,
                            std::span<const Strings> dropped);

}  // namespace fuzzd
