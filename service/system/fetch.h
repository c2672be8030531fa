// HTTP requests, through libcurl, which heeds the usual proxy variables, but never for loopback.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "service/system/stop.h"

namespace fuzzd {

struct WebRequest {
  std::string url;
  std::optional<std::string> json;  // Makes it a POST.
  std::string token;
  Seconds time{120};
  bool follows_redirects = false;
  // Takes the body piece by piece, in place of the reply.
  std::function<void(std::string_view)> sink;
  std::string wanted_header;
};

struct WebReply {
  int status = 0;
  std::string body;
  std::string wanted_header;

  bool ok() const { return status / 100 == 2; }
};

// Throws if there is no reply. The message leaves the URL out, as it may be a secret.
WebReply Fetch(const WebRequest& request, const Stop& stop);

// A value for no_proxy: the environment's, and this machine's loopback addresses.
std::string HostsWithoutProxy();

bool IsWebUrl(std::string_view text);
// Whether a host, with or without its port, names this machine's loopback address.
bool IsLoopback(std::string_view host);
std::string EscapeForUrl(std::string_view text);
std::string UnescapeFromUrl(std::string_view text);
// The text, with no user, password, query or fragment in any URL that it holds.
std::string WithoutCredentials(const std::string& text);

}  // namespace fuzzd
