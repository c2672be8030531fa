// fuzzd.toml. docs/config.md explains each key.
#pragma once

#include <map>
#include <string>
#include <vector>
#include "service/conformance/suite.h"
#include "service/session/daemon_config.h"
#include "service/sweep/sweeper.h"
#include "service/target/spec.h"
#include "service/triage/gate.h"

namespace fuzzd {

struct Config {
  Path file;
  std::map<std::string, TargetSpec> targets;
  SweepOptions sweep;
  Path baseline;
  int keep_pins = 5;
  int shrink_percent = 35;  // Of a budget, while there is both sweeping and shrinking to do.
  std::vector<TagRule> tags;
  DaemonConfig daemon;
  std::map<std::string, Suite> suites;

  // A missing file gives the defaults, unless it is `required`.
  static Config Load(const Path& file, bool required);
};

// Makes the paths in a target's keys absolute, taking them to be relative to `folder`.
TargetSpec Anchored(const TargetSpec& spec, const Table& keys, const Path& folder);

}  // namespace fuzzd
