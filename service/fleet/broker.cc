#include "service/fleet/broker.h"

#include <nats/nats.h>
#include <openssl/ssl.h>

#include "generators/base/regex.h"
#include "service/system/files.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

constexpr Seconds kConnectTime(5);
constexpr Seconds kReconnectWait(0.25);
// A link that is cut gives no other sign.
constexpr Seconds kPingInterval(3);
constexpr int kMostPingsOut = 3;
constexpr Seconds kWriteTime(30);
constexpr Seconds kFlushTime(1);

using Message = std::unique_ptr<natsMsg, decltype(&natsMsg_Destroy)>;

std::string BodyOf(const Message& message) {
  return {natsMsg_GetData(message.get()),
          static_cast<size_t>(natsMsg_GetDataLength(message.get()))};
}

void Require(natsStatus status, std::string_view action) {
  if (status != NATS_OK) Fail("cannot {}: {}", action, NatsCause(status));
}

std::string SecretOf(const FleetSettings& settings) {
  if (settings.auth_file.empty()) return settings.UserInfo();
  const std::string secret(Trim(WithPlainEncoding(ReadFile(settings.auth_file))));
  if (secret.empty() || std::ranges::any_of(secret, [](char c) { return c >= 0 && c < ' '; }))
    Fail("{} must hold USER:PASSWORD or a token, as one line of UTF-8", settings.auth_file);
  return secret;
}

// libnats puts these into its JSON as they are.
std::string Escaped(std::string_view text) {
  return ReplaceAll(ReplaceAll(text, "\\", "\\\\"), "\"", "\\\"");
}

void SetCredentials(natsOptions* options, const FleetSettings& settings) {
  const std::string secret = Escaped(SecretOf(settings));
  if (const size_t colon = secret.find(':'); colon != std::string::npos) {
    natsOptions_SetUserInfo(options, secret.substr(0, colon).c_str(), secret.c_str() + colon + 1);
  } else if (!secret.empty()) {
    natsOptions_SetToken(options, secret.c_str());
  }
  if (settings.creds_file.empty()) return;
  ReadFile(settings.creds_file);  // For a message that names it.
  Require(natsOptions_SetUserCredentialsFromFiles(options, settings.creds_file.c_str(), nullptr),
          "use " + settings.creds_file);
}

bool WantsTls(const FleetSettings& settings) {
  return settings.Address().starts_with("tls:") || !settings.ca_file.empty() ||
         !settings.cert_file.empty();
}

// Returns the context that libnats makes for it, and has no call to get. OpenSSL tells whoever has
// an index for extra data of each new one.
SSL_CTX* EnableTls(natsOptions* options) {
  thread_local SSL_CTX* newest = nullptr;
  // NOLINTNEXTLINE(google-runtime-int): OpenSSL's signature.
  const auto on_new = [](void* context, void*, CRYPTO_EX_DATA*, int, long, void*) {
    newest = static_cast<SSL_CTX*>(context);
  };
  [[maybe_unused]] static const int kIndex =
      SSL_CTX_get_ex_new_index(0, nullptr, on_new, nullptr, nullptr);
  newest = nullptr;
  Require(natsOptions_SetSecure(options, true), "use TLS");
  return newest;
}

void SetTls(natsOptions* options, const FleetSettings& settings) {
  if (!WantsTls(settings)) return;
  SSL_CTX* context = EnableTls(options);
  if (!settings.ca_file.empty()) {
    // libnats starts from the system's authorities, and only ever adds to them.
    X509_STORE* empty = context == nullptr ? nullptr : X509_STORE_new();
    if (empty == nullptr) Fail("cannot make libnats trust only {}", settings.ca_file);
    SSL_CTX_set_cert_store(context, empty);
    Require(natsOptions_LoadCATrustedCertificates(options, settings.ca_file.c_str()),
            "load the certificates in " + settings.ca_file);
  }
  if (!settings.cert_file.empty())
    Require(natsOptions_LoadCertificatesChain(options, settings.cert_file.c_str(),
                                              settings.key_file.c_str()),
            fmt::format("load {} and {}", settings.cert_file, settings.key_file));
}

void OnDisconnect(natsConnection* connection, void* /*closure*/) {
  if (!natsConnection_IsClosed(connection)) LogLine("the broker is gone; waiting for it");
}

void OnReconnect(natsConnection* /*connection*/, void* /*closure*/) {
  LogLine("the broker is back");
}

void OnError(natsConnection* connection, natsSubscription* /*subscription*/, natsStatus status,
             void* /*closure*/) {
  static const Regex kOwnPart(R"((_INBOX|ACK)\.[^"]*)");  // Or each would be said anew.
  const char* text = nullptr;
  natsConnection_GetLastError(connection, &text);
  LogOnce(fmt::format("warning: the broker says: {}", text != nullptr && *text != '\0'
                                                          ? kOwnPart.Replace(text, "…")
                                                          : natsStatus_GetText(status)));
}

}  // namespace

std::string NatsCause(int status) {
  static const Regex kSourceLine(R"(^\([^)]*:\d+\): )");
  natsStatus last = NATS_OK;
  const char* text = nats_GetLastError(&last);
  return text != nullptr && *text != '\0' && last == status
             ? OneLine(kSourceLine.Replace(text, ""), 300)
             : natsStatus_GetText(static_cast<natsStatus>(status));
}

std::optional<BrokerMessage> Subscription::Next(Seconds wait) const {
  natsMsg* received = nullptr;
  const natsStatus status =
      natsSubscription_NextMsg(&received, subscription_.get(), Milliseconds(wait));
  const Message message(received, natsMsg_Destroy);
  // It returns at once on a closed connection, and callers loop.
  if (status != NATS_OK && status != NATS_TIMEOUT) nats_Sleep(Milliseconds(wait));
  if (status != NATS_OK) return std::nullopt;
  const char* reply_to = natsMsg_GetReply(received);
  return BrokerMessage{BodyOf(message), reply_to == nullptr ? "" : reply_to};
}

Broker::Broker(const FleetSettings& settings, const std::string& client_name)
    : address_(settings.Address()) {
  settings.Check();
  natsOptions* options = nullptr;
  Require(natsOptions_Create(&options), "start libnats");
  const std::unique_ptr<natsOptions, decltype(&natsOptions_Destroy)> owner(options,
                                                                           natsOptions_Destroy);
  Require(natsOptions_SetURL(options, address_.c_str()), "use " + address_);
  natsOptions_SetName(options, AsFileName(client_name).c_str());
  natsOptions_SetTimeout(options, Milliseconds(kConnectTime));
  natsOptions_SetMaxReconnect(options, -1);
  natsOptions_SetReconnectWait(options, Milliseconds(kReconnectWait));
  natsOptions_SetPingInterval(options, Milliseconds(kPingInterval));
  natsOptions_SetMaxPingsOut(options, kMostPingsOut);
  natsOptions_SetWriteDeadline(options, Milliseconds(kWriteTime));
  natsOptions_SetSendAsap(options, true);
  natsOptions_SetFailRequestsOnDisconnect(options, true);
  natsOptions_SetDisconnectedCB(options, OnDisconnect, nullptr);
  natsOptions_SetReconnectedCB(options, OnReconnect, nullptr);
  natsOptions_SetErrorHandler(options, OnError, nullptr);
  SetCredentials(options, settings);
  SetTls(options, settings);

  natsConnection* connection = nullptr;
  const natsStatus status = natsConnection_Connect(&connection, options);
  connection_.reset(connection, natsConnection_Destroy);
  // With TLS 1.3, the handshake is over before the broker looks at the client's certificate.
  if (status == NATS_PROTOCOL_ERROR && WantsTls(settings))
    Fail("the broker at {} hung up; it may want a client certificate that it trusts", address_);
  switch (status) {
    case NATS_OK:
      return;
    case NATS_CONNECTION_AUTH_FAILED:
      Fail("the broker at {} refuses the credentials, or needs some: {}", address_,
           NatsCause(status));
    case NATS_SSL_ERROR:
      if (HasText(NatsCause(status), "unexpected eof"))
        Fail<Unreachable>("the broker at {} went away during the TLS handshake", address_);
      Fail("TLS with the broker at {} failed; check the certificates: {}", address_,
           NatsCause(status));
    case NATS_SECURE_CONNECTION_WANTED:
      Fail("the broker at {} does not offer TLS", address_);
    case NATS_NO_SERVER:
    case NATS_IO_ERROR:
    case NATS_SYS_ERROR:
    case NATS_TIMEOUT:
    case NATS_CONNECTION_CLOSED:
      Fail<Unreachable>("cannot reach a broker at {}: {}", address_, NatsCause(status));
    default:
      Fail("cannot connect to the broker at {}: {}", address_, NatsCause(status));
  }
}

bool Broker::IsUp() const {
  return natsConnection_Status(connection()) == NATS_CONN_STATUS_CONNECTED;
}

void Broker::CheckOpen() const {
  if (!natsConnection_IsClosed(connection())) return;
  const char* text = nullptr;
  natsConnection_GetLastError(connection(), &text);
  Fail("the broker at {} has closed the connection: {}", address_, text == nullptr ? "" : text);
}

size_t Broker::MaxPayload() const { return natsConnection_GetMaxPayload(connection()); }

void Broker::Publish(const std::string& subject, std::string_view body) const {
  if (IsUp())
    natsConnection_Publish(connection(), subject.c_str(), body.data(),
                           static_cast<int>(body.size()));
}

std::optional<std::string> Broker::Request(const std::string& subject, std::string_view body,
                                           Seconds wait) const {
  natsMsg* reply = nullptr;
  if (!IsUp() ||
      natsConnection_Request(&reply, connection(), subject.c_str(), body.data(),
                             static_cast<int>(body.size()), Milliseconds(wait)) != NATS_OK)
    return std::nullopt;
  return BodyOf(Message(reply, natsMsg_Destroy));
}

Subscription Broker::Subscribe(const std::string& subject) const {
  natsSubscription* subscription = nullptr;
  Require(natsConnection_SubscribeSync(&subscription, connection(), subject.c_str()),
          "subscribe to " + subject);
  return Subscription({subscription, natsSubscription_Destroy});
}

void Broker::Flush() const {
  if (IsUp()) natsConnection_FlushTimeout(connection(), Milliseconds(kFlushTime));
}

}  // namespace fuzzd
