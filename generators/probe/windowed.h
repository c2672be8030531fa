// Bounds the memory that a generator holds while a sweep works through it.
#pragma once

#include <functional>
#include <memory>

#include "generators/probe/generator.h"

namespace fuzzd {

// Gives the probes of what `make` makes. If they are many, it keeps only those near the latest
// indices, and calls `make` again for others. Thread-safe.
std::unique_ptr<Generator> Windowed(std::function<std::unique_ptr<Generator>()> make);

}  // namespace fuzzd
