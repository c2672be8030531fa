// The [daemon] table of fuzzd.toml. docs/daemon.md explains each key.
#pragma once

#include <optional>
#include <string>

#include "generators/base/table.h"
#include "service/fleet/settings.h"
#include "service/session/windows.h"
#include "service/system/files.h"

namespace fuzzd {

struct DaemonConfig {
  std::string listen = "127.0.0.1:8471";
  Strings hosts;
  Path token_file;

  Windows windows{{"00:00-24:00"}};
  std::optional<Seconds> budget;  // For each target in each window.
  Seconds turn{300};
  Seconds settle{10};
  Seconds retry{60};
  int jobs = 0;  // 0 for every core.

  FleetSettings fleet;

  std::string webhook;
  int keep_days = 30;
  int64_t min_free_mb = 200;

  // Paths are relative to `folder`.
  static DaemonConfig Read(const Table& table, const Path& folder);
};

}  // namespace fuzzd
