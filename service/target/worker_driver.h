#pragma once

#include <memory>

#include "service/target/driver.h"

namespace fuzzd {

// One long-lived process that speaks the protocol of docs/workers.md. It is started again after a
// crash or a hang, and every so many requests. Throws if the worker cannot start.
std::unique_ptr<Driver> MakeWorkerDriver(const Program& program, const Stop& stop);

}  // namespace fuzzd
