#include "service/http/access.h"

#include <absl/strings/escaping.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <fcntl.h>
#include <openssl/rand.h>
#include <unistd.h>

#include <array>

#include "generators/base/hash.h"
#include "generators/base/regex.h"
#include "service/api/exchange.h"
#include "service/config/token.h"
#include "service/system/fetch.h"
#include "service/system/log.h"
#include "service/system/state_folder.h"

namespace fuzzd {
namespace {

// Only its owner can read it. It stays the same from one start to the next.
std::string GeneratedToken(const Path& state) {
  const Path file = state / "token";
  // A full disk leaves an empty one.
  if (IsFile(file) && !ReadFile(file).empty()) return ReadToken(file);
  std::array<unsigned char, 24> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1) Fail("cannot draw a random token");
  std::string token = absl::BytesToHexString(std::string(bytes.begin(), bytes.end()));
  ClaimStateFolder(state);
  const Descriptor made(open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  if (!made.is_open()) FailWithErrno("make", file);
  WriteFile(file, token + "\n");
  return token;
}

std::string WithoutPort(const std::string& host) {
  static const Regex kPort(R"(:\d+$)");
  return kPort.Replace(host, "");
}

}  // namespace

Address Address::Parse(const std::string& text) {
  const size_t colon = text.rfind(':');
  Address address{text.substr(0, colon)};
  if (colon == std::string::npos || colon == 0 ||
      !absl::SimpleAtoi(text.substr(colon + 1), &address.port) || address.port < 0 ||
      address.port > UINT16_MAX) {
    Fail("cannot listen on {}: expected HOST:PORT, such as 127.0.0.1:8471", text);
  }
  return address;
}

Access::Access(const DaemonConfig& config, const Address& address, const Path& state)
    : hosts_(config.hosts),
      on_loopback_(IsLoopback(address.host)),
      token_(TakeToken(config.token_file)) {
  if (!token_.empty()) return;
  if (!on_loopback_)
    Fail(
        "{} is not a loopback address, so it needs a token: set token_file under [daemon], or "
        "FUZZD_TOKEN",
        address.host);
  try {
    token_ = GeneratedToken(state);
  } catch (const Error& error) {
    Log("warning: all that needs the token will be refused: {}", error.what());
  }
}

bool Access::IsListed(const std::string& host) const {
  return std::ranges::any_of(hosts_, [&](const std::string& listed) {
    return absl::EqualsIgnoreCase(listed, host) ||
           absl::EqualsIgnoreCase(listed, WithoutPort(host));
  });
}

// Or else any web page could come in, through a name of its own that leads here.
void Access::CheckSource(const std::string& host, const std::string& origin) const {
  static const Regex kNumeric(R"(^(\d+(\.\d+){3}|\[[0-9a-fA-F:.]+\])(:\d+)?$)");
  if (!IsLoopback(Lower(host)) && !IsListed(host) && (on_loopback_ || !kNumeric.Finds(host))) {
    throw Refusal(403, "the Host header must name this address, or one of `hosts` under [daemon]");
  }
  if (origin.empty()) return;
  const std::string from = IsWebUrl(origin) ? origin.substr(origin.find("//") + 2) : "";
  if (!absl::EqualsIgnoreCase(from, host) && !IsListed(from))
    throw Refusal(403, "the Origin header names another site");
}

void Access::CheckToken(const std::string& authorization, bool writes) const {
  // Other names mean that a proxy is in front.
  if (!writes && on_loopback_ && hosts_.empty()) return;
  const std::string scheme = "Bearer ";
  // Hashes are compared, so that the time taken tells nothing of the token.
  if (token_.empty() || !absl::StartsWithIgnoreCase(authorization, scheme) ||
      Sha256(Trim(std::string_view(authorization).substr(scheme.size()))) != Sha256(token_)) {
    throw Refusal(401, "this needs the token, as in the header `Authorization: Bearer TOKEN`");
  }
}

}  // namespace fuzzd
