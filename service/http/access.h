// Who may ask what.
#pragma once

#include <string>

#include "service/config/config.h"

namespace fuzzd {

struct Address {
  std::string host;  // With brackets, if it is IPv6.
  int port = 0;      // 0 for any.

  static Address Parse(const std::string& text);
};

class Access {
 public:
  // Finds or makes the token. Throws if other machines could come in and none is configured.
  // Call it before any thread starts, as it takes FUZZD_TOKEN out of the targets' environment.
  Access(const DaemonConfig& config, const Address& address, const Path& state);

  // Both throw a Refusal.
  void CheckSource(const std::string& host, const std::string& origin) const;
  void CheckToken(const std::string& authorization, bool writes) const;

 private:
  bool IsListed(const std::string& host) const;

  const Strings hosts_;
  const bool on_loopback_;
  std::string token_;
};

}  // namespace fuzzd
