// From a file to its cases. What is wrong with the file becomes a fault of a case, so none throws.
#pragma once

#include <optional>
#include <vector>

#include "service/conformance/collection.h"

namespace fuzzd {

struct FoundFile {
  Path path;
  Path name;  // Within the folder that it was found in.
};

// pairs.cc
// The dirty file of the pair that this is half of.
std::optional<Path> DirtyHalf(const Path& file);
Fixture ReadPair(const FoundFile& dirty, const Suite& suite);

// page_cases.cc
std::vector<Fixture> ReadPage(const FoundFile& page, const Suite& suite);

// parser_cases.cc. Empty for YAML that is about something else.
std::optional<Fixture> ReadParserFixture(const Path& file, Problems& warnings);

// data_cases.cc
bool IsDataCase(const Path& file);
Fixture ReadDataCase(const Path& file, const Suite& suite);

// junit.cc
bool LooksLikeJUnit(std::string_view bytes);
// Only the tests whose names link to a requirement or a code.
std::vector<Fixture> ReadJUnit(const Path& file);

// requirements.cc
bool HoldsRequirements(std::string_view toml);
// One that is malformed becomes a failing case.
void ReadRequirements(const Path& file, Collection& collection);
// Whether a test's name has req_… or diag_… in it.
bool HasLinks(std::string_view name);
// Adds the requirements that the cases' names link to.
void LinkRequirements(Collection& collection);

}  // namespace fuzzd
