#include "service/daemon/webhook.h"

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

Json Message(Database& db, const std::vector<Announcement>& batch) {
  Json events = Json::array();
  std::map<std::string, int64_t> by_target;
  for (const auto& [row, event, finding] : batch) {
    ++by_target[finding.target];
    events.push_back({{"event", event.state == "open" ? "new" : event.state},
                      {"pin", event.pin},
                      {"version", event.version},
                      {"at", event.at},
                      {"finding", FindingJson(db, finding)}});
  }
  Strings parts;
  for (const auto& [target, count] : by_target)
    parts.push_back(fmt::format("{} in {}", Count(count, "new or reopened finding"), target));
  return {{"text", "fuzzd: " + Join(parts, ", ")}, {"events", std::move(events)}};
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
  if (const std::string error = Send(config.webhook, Message(db, batch)); !error.empty()) {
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
