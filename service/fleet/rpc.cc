#include "service/fleet/rpc.h"

#include "service/fleet/presence.h"

namespace fuzzd {
namespace {

constexpr size_t kLargestCall = size_t{1} << 30;
// Smaller than it could be, so that heartbeats get past a transfer on a slow link.
constexpr size_t kLargestPart = 256 << 10;
constexpr size_t kEnvelope = 256;
constexpr Seconds kFirstPatience(3);
constexpr Seconds kMostPatience(60);
constexpr Seconds kRest(0.1);

size_t PartSize(const Broker& broker) {
  return std::clamp(broker.MaxPayload(), 2 * kEnvelope, kLargestPart) - kEnvelope;
}

}  // namespace

std::optional<std::string> RpcClient::TryExchange(const std::string& call, Seconds patience) const {
  const std::string id = NewId();
  std::string answer;
  for (size_t sent = 0;;) {
    stop_.Check();
    Part part{Part::Kind::kWantsNext, id, answer.size()};
    if (sent < call.size())
      part = {Part::Kind::kOfCall, id, sent, call.size(), call.substr(sent, PartSize(broker_))};
    sent += part.bytes.size();
    const std::optional<std::string> bytes = broker_.Request(subject_, Encode(part), patience);
    if (!bytes) return std::nullopt;
    const Part reply = Decode<Part>(*bytes);
    if (reply.kind == Part::Kind::kRefusal) Fail("the coordinator says: {}", reply.bytes);
    if (reply.kind == Part::Kind::kForgotten) return std::nullopt;
    answer += reply.bytes;
    if (reply.kind == Part::Kind::kOfAnswer && answer.size() >= reply.total) return answer;
  }
}

std::string RpcClient::Exchange(const std::string& call) const {
  if (call.size() > kLargestCall) Fail("a result has more than {} MiB", kLargestCall >> 20);
  for (Seconds patience = kFirstPatience;;) {
    const Clock::time_point start = Clock::now();
    if (std::optional<std::string> answer = TryExchange(call, patience)) return std::move(*answer);
    if (Since(start) >= patience) patience = std::min(2 * patience, kMostPatience);
    Stop::Sleep(kRest);
  }
}

std::optional<std::string> RpcServer::Gather(const Part& part, bool& is_forgotten) {
  if (part.bytes.size() == part.total) return part.bytes;
  const std::lock_guard lock(mutex_);
  Transfer& transfer = transfers_[part.call];
  transfer.touched = Clock::now();
  is_forgotten = transfer.bytes.size() != part.offset;
  transfer.bytes += part.bytes;
  if (!is_forgotten && transfer.bytes.size() < part.total) return std::nullopt;
  std::string call = std::move(transfer.bytes);
  transfers_.erase(part.call);
  return is_forgotten ? std::nullopt : std::optional(std::move(call));
}

Part RpcServer::NextOfAnswer(const std::string& call, uint64_t offset) {
  const std::lock_guard lock(mutex_);
  const auto transfer = transfers_.find(call);
  if (transfer == transfers_.end() || offset > transfer->second.bytes.size())
    return {Part::Kind::kForgotten};
  transfer->second.touched = Clock::now();
  const std::string& answer = transfer->second.bytes;
  Part part{Part::Kind::kOfAnswer, call, offset, answer.size(),
            answer.substr(offset, PartSize(broker_))};
  if (offset + part.bytes.size() == answer.size()) transfers_.erase(transfer);
  return part;
}

Part RpcServer::ReplyTo(const Part& part) {
  if (part.kind != Part::Kind::kOfCall) return NextOfAnswer(part.call, part.offset);
  if (part.total > kLargestCall) Fail<NotFound>("the call is too large");
  bool is_forgotten = false;
  const std::optional<std::string> call = Gather(part, is_forgotten);
  if (!call) return {is_forgotten ? Part::Kind::kForgotten : Part::Kind::kWantsNext};
  std::string answer = handler_(Decode<FleetCall>(*call));
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(transfers_,
                  [](const auto& entry) { return Since(entry.second.touched) > kMostPatience; });
    transfers_[part.call] = {std::move(answer), Clock::now()};
  }
  return NextOfAnswer(part.call, 0);
}

void RpcServer::Serve(Seconds wait) {
  const std::optional<BrokerMessage> message = subscription_.Next(wait);
  if (!message || message->reply_to.empty()) return;
  Part reply;
  try {
    reply = ReplyTo(Decode<Part>(message->body));
  } catch (const NotFound& error) {
    reply = {.kind = Part::Kind::kRefusal, .bytes = OneLine(error.what(), kEnvelope)};
  }
  broker_.Publish(message->reply_to, Encode(reply));
}

}  // namespace fuzzd
