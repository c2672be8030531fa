// What the generators' tests share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/comments/gaps.h"
#include "generators/comments/pairs.h"
#include "generators/probe/generator.h"
#include "generators/whitespace/whitespace.h"

namespace fuzzd {

inline const std::map<std::string, decltype(&MakeGapsGenerator)> kGenerators = {
    {"gaps", MakeGapsGenerator},
    {"runs", MakeRunsGenerator},
    {"pairs", MakePairsGenerator},
    {"whitespace", MakeWhitespaceGenerator}};

// A seed with all that its generators need. The target has two directives, "skip" and "off".
struct Subject {
  Subject(const Language& language, std::string_view text);
  Subject(const std::string& language, std::string_view text);

  std::vector<Sites> Probes(std::string_view lane) const;
  std::string Input(const Sites& sites) const;
  // From the part of a label that follows the path: "[block]@3".
  Sites Find(const std::string& suffix) const;
  // That part of the label, for each probe of a lane.
  Strings Labels(std::string_view lane) const;

  Seed seed;
  RecipeBook book;
  GeneratorOptions options;
};

struct SeedFile {
  std::string name;
  std::string text;
};

// In the order of their names.
std::vector<SeedFile> BundledSeeds(const std::string& language);
Strings LanguagesWithGrammar();
Strings LanguagesWithComments();

// The message of the Error that `action` throws, or "no error".
std::string ErrorOf(const std::function<void()>& action);

}  // namespace fuzzd
