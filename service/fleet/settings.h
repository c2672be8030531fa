// How to reach a broker. docs/daemon.md explains each.
#pragma once

#include <string>

#include "generators/base/duration.h"

namespace fuzzd {

struct FleetSettings {
  static constexpr Seconds kShortestLease{1};

  std::string url;  // Empty for one machine. It may hold a secret.
  std::string auth_file;
  std::string creds_file;
  std::string ca_file;
  std::string cert_file;
  std::string key_file;
  Seconds lease{15};

  // Throws, without quoting the URL, if they make no sense.
  void Check() const;
  // The URL without its secrets.
  std::string Address() const;
  // What the URL has before its @, decoded.
  std::string UserInfo() const;
};

}  // namespace fuzzd
