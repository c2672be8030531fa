#include "service/fleet/settings.h"

#include "generators/base/error.h"
#include "generators/base/regex.h"
#include "service/system/fetch.h"

namespace fuzzd {
namespace {

// The scheme, the user information, the host with its port, and the port alone.
Strings PartsOf(const std::string& url) {
  static const Regex kUrl(
      R"(^(?:(nats|tls)://)?(?:(.*)@)?((?:[\w.-]+|\[[\da-fA-F:.]+\])(?::(\d{1,5}))?)/?$)");
  Strings parts = kUrl.Groups(Trim(url));
  if (parts.empty() || HasText(parts[1], "://") || std::stoi("0" + parts[3]) > UINT16_MAX)
    Fail("the broker's URL must be nats://HOST:PORT or tls://HOST:PORT");
  return parts;
}

}  // namespace

void FleetSettings::Check() const {
  if (!UserInfo().empty() + !auth_file.empty() + !creds_file.empty() > 1)
    Fail("give the broker's credentials in only one way: in the URL, or in one file");
  if (cert_file.empty() != key_file.empty())
    Fail("a client certificate for the broker and its key go together");
  if (lease < kShortestLease) Fail("a lease must be at least {}", FormatDuration(kShortestLease));
}

std::string FleetSettings::Address() const {
  const Strings parts = PartsOf(url);
  return fmt::format("{}://{}", parts[0].empty() ? "nats" : parts[0], parts[2]);
}

std::string FleetSettings::UserInfo() const { return UnescapeFromUrl(PartsOf(url)[1]); }

}  // namespace fuzzd
