// The lanes that do more than fill a seed's gaps. docs/generators.md describes each.
#pragma once

#include <memory>

#include "service/sources/source.h"

namespace fuzzd {

std::unique_ptr<Source> MakeRandomSource(const SourceInput& input);
std::unique_ptr<Source> MakeCommandSource(const SourceInput& input);
std::unique_ptr<Source> MakeMatrixSource(const SourceInput& input);
std::unique_ptr<Source> MakeBrokenSource(const SourceInput& input);
std::unique_ptr<Source> MakeNestingSource(const SourceInput& input);
std::unique_ptr<Source> MakeSizeSource(const SourceInput& input);
std::unique_ptr<Source> MakeProjectSource(const SourceInput& input);
// Takes the seeds into the kept corpus, and minimises it.
std::unique_ptr<Source> MakeLibFuzzerSource(const SourceInput& input);

}  // namespace fuzzd
