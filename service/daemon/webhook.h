// Tells a URL of each finding that is opened or reopened.
#pragma once

#include "service/config/config.h"
#include "service/store/database.h"
#include "service/system/stop.h"

namespace fuzzd {

class Webhook {
 public:
  // Sends one batch, unless the last try failed only just now. Returns whether any is left.
  bool Step(Database& db, const DaemonConfig& config);

 private:
  int failures_ = 0;
  Clock::time_point retry_at_;
};

}  // namespace fuzzd
