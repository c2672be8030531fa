// Prometheus's text format.
#pragma once

#include <string>

#include "service/report/listings.h"

namespace fuzzd {

std::string MetricsText(Database& db, const DaemonStatus& daemon);

}  // namespace fuzzd
