// Drops what only old builds and old files needed. Findings, their history, their original inputs
// and each target's last build stay. No sweep may be running.
#pragma once

#include "service/store/database.h"

namespace fuzzd {

void ApplyRetention(Database& db, int keep_days);

}  // namespace fuzzd
