#include "service/system/fetch.h"

#include <curl/curl.h>

#include <cstdlib>
#include <exception>
#include <memory>

#include "generators/base/error.h"
#include "generators/base/regex.h"
#include "service/system/files.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxReplyBytes = size_t{256} << 20;

// NOLINTBEGIN(google-runtime-int): libcurl's numbers are longs.
struct Transfer {
  const WebRequest& request;
  const Stop& stop;
  WebReply reply;
  std::exception_ptr failure;
};

size_t OnData(char* data, size_t /*one*/, size_t size, Transfer* transfer) {
  try {
    if (transfer->request.sink) {
      transfer->request.sink({data, size});
    } else if (transfer->reply.body.append(data, size).size() > kMaxReplyBytes) {
      Fail("the reply is larger than {} MiB", kMaxReplyBytes >> 20);
    }
    return size;
  } catch (...) {
    transfer->failure = std::current_exception();
    return 0;
  }
}

int OnProgress(Transfer* transfer, curl_off_t /*total*/, curl_off_t /*got*/, curl_off_t /*to_send*/,
               curl_off_t /*sent*/) {
  return static_cast<int>(transfer->stop.Requested());
}

// libcurl knows only the place that its own distribution has, and the archive runs on others.
std::optional<std::string> CertificateBundle() {
  if (const char* named = std::getenv("SSL_CERT_FILE")) return named;
  for (const char* file : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                           "/etc/ssl/ca-bundle.pem"}) {
    if (IsFile(file)) return file;
  }
  return std::nullopt;
}

}  // namespace

WebReply Fetch(const WebRequest& request, const Stop& stop) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> owner(curl_easy_init(),
                                                                  curl_easy_cleanup);
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(
      curl_slist_append(nullptr, "Content-Type: application/json"), curl_slist_free_all);
  CURL* curl = owner.get();
  Transfer transfer{request, stop};
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_NOPROXY, HostsWithoutProxy().c_str());
  if (const auto bundle = CertificateBundle())
    curl_easy_setopt(curl, CURLOPT_CAINFO, bundle->c_str());
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "fuzzd");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_QUICK_EXIT, 1L);  // Do not wait for a name lookup when stopped.
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, static_cast<long>(request.time.count()));
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, static_cast<long>(request.follows_redirects));
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, OnData);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, OnProgress);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  if (request.json) {
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.json->c_str());
  }
  if (!request.token.empty()) {
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, request.token.c_str());
  }
  const CURLcode code = curl_easy_perform(curl);
  if (transfer.failure) std::rethrow_exception(transfer.failure);
  if (code == CURLE_ABORTED_BY_CALLBACK) throw Stopped();
  if (code != CURLE_OK) Fail("{}", curl_easy_strerror(code));
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  transfer.reply.status = static_cast<int>(status);
  if (curl_header* header = nullptr; curl_easy_header(curl, request.wanted_header.c_str(), 0,
                                                      CURLH_HEADER, -1, &header) == CURLHE_OK) {
    transfer.reply.wanted_header = header->value;
  }
  return std::move(transfer.reply);
}
// NOLINTEND(google-runtime-int)

std::string HostsWithoutProxy() {
  constexpr const char* kLoopback = "localhost,127.0.0.0/8,0.0.0.0,::1,::ffff:127.0.0.1";
  for (const char* name : {"no_proxy", "NO_PROXY"}) {
    const char* hosts = std::getenv(name);
    if (hosts == nullptr || *hosts == '\0') continue;
    // A star counts only if it stands alone.
    return std::string_view(hosts) == "*" ? hosts : fmt::format("{},{}", kLoopback, hosts);
  }
  return kLoopback;
}

bool IsWebUrl(std::string_view text) {
  return text.starts_with("http://") || text.starts_with("https://");
}

bool IsLoopback(std::string_view host) {
  static const Regex kLoopback(R"((?i)^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$)");
  return kLoopback.Finds(host);
}

std::string EscapeForUrl(std::string_view text) {
  if (text.empty()) return "";
  const std::unique_ptr<char, decltype(&curl_free)> escaped(
      curl_easy_escape(nullptr, text.data(), static_cast<int>(text.size())), curl_free);
  return escaped.get();
}

std::string UnescapeFromUrl(std::string_view text) {
  if (text.empty()) return "";
  const std::unique_ptr<char, decltype(&curl_free)> plain(
      curl_easy_unescape(nullptr, text.data(), static_cast<int>(text.size()), nullptr), curl_free);
  return plain.get();
}

std::string WithoutCredentials(const std::string& text) {
  // What follows the colon is no port, so it is a password, which may hold anything unescaped.
  static const Regex kOddPassword(R"(://[^/?#@:\s\[]*:(?:\d*[^\d/?#@]|[/?#])[^@\n]*@)");
  static const Regex kUser(R"(://[^/?#\s]*@)");
  // The quote and the colon are those of a message that names the URL.
  static const Regex kQuery(R"((://[^/?#\s][^?#\s]*)[?#]\S*?('?:?(?:\s|$)))");
  return kQuery.Replace(kUser.Replace(kOddPassword.Replace(text, "://@"), "://"), R"(\1\2)");
}

}  // namespace fuzzd
