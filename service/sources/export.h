// Writes a lane's programs to files, with no target.
#pragma once

#include <functional>
#include <string>

#include "service/sources/material.h"
#include "service/sources/settings.h"
#include "service/system/stop.h"

namespace fuzzd {

using TakeProgram = std::function<void(const std::string& file_name, const std::string& text)>;

// The lane is "random", which needs a count, or "matrix".
void ForEachProgram(const Material& material, const std::string& lane, const LaneSettings& settings,
                    const Stop& stop, const TakeProgram& take);

}  // namespace fuzzd
