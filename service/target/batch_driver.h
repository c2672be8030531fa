#pragma once

#include <memory>

#include "service/target/driver.h"

namespace fuzzd {

// Many files per process, rewritten in place.
//
// When a batch fails, a file that is untouched may be formatted already, rejected, or never
// reached. So only what is certain is kept, and the rest is run again in smaller batches until the
// culprit runs alone.
std::unique_ptr<Driver> MakeBatchDriver(const Program& program, const Stop& stop);

}  // namespace fuzzd
