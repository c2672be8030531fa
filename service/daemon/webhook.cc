#include "service/daemon/webhook.h"

#include "generators/base/regex.h"
#include "service/daemon/agenda.h"
#include "service/report/json.h"
#include "service/store/announcements.h"
#include "service/system/fetch.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

constexpr int kBatch = 50;
constexpr int kTries = 5;
constexpr Seconds kRequestTime(10);
// Discord takes the fewest characters, 2,000.
constexpr size_t kMostChatBytes = 1900;

enum class Receiver : uint8_t { kProgram, kDiscord, kSlack, kGoogleChat };

// By the path alone, which stays the same behind a relay.
Receiver ReceiverAt(const std::string& url) {
  static const Regex kDiscord(R"(^[^?#]*/api(/v\d+)?/webhooks/\d{15,}/[\w-]+/?([?#]|$))");
  static const Regex kSlack(
      R"(^[^?#]*/(services/T[A-Z\d]+/B[A-Z\d]+/|webhooks/\d{15,}/[\w-]+/slack))");
  static const Regex kGoogleChat(R"(^[^?#]*/v1/spaces/[^/]+/messages/?([?#]|$))");
  if (kDiscord.Finds(url)) return Receiver::kDiscord;
  if (kSlack.Finds(url)) return Receiver::kSlack;
  return kGoogleChat.Finds(url) ? Receiver::kGoogleChat : Receiver::kProgram;
}

std::string EventName(const Announcement& one) {
  return one.event.state == "open" ? "new" : one.event.state;
}

std::string Headline(const std::vector<Announcement>& batch) {
  std::map<std::string, int64_t> by_target;
  for (const auto& [row, event, finding] : batch) ++by_target[finding.target];
  Strings parts;
  for (const auto& [target, count] : by_target)
    parts.push_back(fmt::format("{} in {}", Count(count, "new or reopened finding"), target));
  return "fuzzd: " + Join(parts, ", ");
}

// It holds nothing that a target or a corpus wrote, which could pass for markup or call a channel.
std::string ChatText(const std::vector<Announcement>& batch) {
  std::string text = OneLine(Headline(batch), kMostChatBytes / 2);
  for (size_t told = 0; told < batch.size(); ++told) {
    const Finding& finding = batch[told].finding;
    const std::string line = fmt::format("\n`{}` {} in {} ({})", finding.id, NameOf(finding.oracle),
                                         finding.target, EventName(batch[told]));
    if (text.size() + line.size() > kMostChatBytes)
      return fmt::format("{}\nand {} more", text, batch.size() - told);
    text += line;
  }
  return text;
}

Json Events(Database& db, const std::vector<Announcement>& batch) {
  Json events = Json::array();
  for (const Announcement& one : batch) {
    events.push_back({{"event", EventName(one)},
                      {"pin", one.event.pin},
                      {"version", one.event.version},
                      {"at", one.event.at},
                      {"finding", FindingJson(db, one.finding)}});
  }
  return events;
}

// Discord needs `content`, and Google Chat refuses any key that it does not know.
Json Message(Database& db, const std::vector<Announcement>& batch, Receiver receiver) {
  if (receiver == Receiver::kProgram)
    return {{"text", Headline(batch)}, {"events", Events(db, batch)}};
  std::string text = ChatText(batch);
  if (receiver == Receiver::kDiscord)
    return {{"content", text}, {"allowed_mentions", {{"parse", Json::array()}}}};
  if (receiver == Receiver::kSlack)
    text = ReplaceAll(ReplaceAll(ReplaceAll(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
  return {{"text", text}};
}

// Returns what went wrong, if anything did.
std::string Send(const std::string& url, const Json& message) {
  try {
    const WebReply reply = Fetch({.url = url, .json = Dump(message), .time = kRequestTime}, Stop());
    return reply.ok() ? "" : fmt::format("it answered with status {}", reply.status);
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace

bool Webhook::Step(Database& db, const DaemonConfig& config) {
  if (config.webhook.empty()) {
    MarkAllAnnounced(db);
    return false;
  }
  if (Clock::now() < retry_at_) return true;
  const std::vector<Announcement> batch = PendingAnnouncements(db, kBatch);
  if (batch.empty()) return false;
  const Json message = Message(db, batch, ReceiverAt(config.webhook));
  if (const std::string error = Send(config.webhook, message); !error.empty()) {
    if (++failures_ < kTries) {
      retry_at_ = After(Backoff(config.retry, failures_));
      Log("the webhook failed, and will be tried again: {}", error);
      return true;
    }
    Log("the webhook failed {} times, so news of {} is dropped: {}", kTries,
        Count(std::ssize(batch), "finding"), error);
  }
  failures_ = 0;
  MarkAnnounced(db, batch);
  return true;
}

}  // namespace fuzzd
