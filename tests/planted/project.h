// Formatting a project in place, and the bugs that only this has.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/planted/bugs.h"

namespace planted {

using Formatter = std::function<std::string(const std::string& source)>;

bool IsProjectBug(std::string_view name);

// Formats these files, and the .c files under these folders. With no path that is the current
// folder, which must then hold a planted.toml. Prints how many it changed, and returns whether all
// went well.
bool WriteProject(std::vector<std::string> paths, const Formatter& format, const Switches& on);

}  // namespace planted
