// fuzzd.toml. docs/config.md explains each key.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "generators/base/table.h"
#include "service/config/windows.h"
#include "service/conformance/suite.h"
#include "service/fleet/settings.h"
#include "service/run/session.h"
#include "service/run/sweeper.h"
#include "service/system/files.h"
#include "service/target/spec.h"

namespace fuzzd {

// docs/daemon.md explains each key.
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

struct Config : SessionSettings {
  Path file;
  std::map<std::string, TargetSpec> targets;
  SweepOptions sweep;
  DaemonConfig daemon;
  std::map<std::string, Suite> suites;

  // A missing file gives the defaults, unless it is `required`.
  static Config Load(const Path& file, bool required);
};

// Makes the paths in a target's keys absolute, taking them to be relative to `folder`.
TargetSpec Anchored(const TargetSpec& spec, const Table& keys, const Path& folder);

}  // namespace fuzzd
