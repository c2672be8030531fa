#include "service/fleet/queue.h"

#include <nats/nats.h>

#include "service/system/log.h"
#include "service/system/stop.h"

namespace fuzzd {
namespace {

constexpr const char* kConsumer = "workers";
constexpr Seconds kApiTime(5);
constexpr Seconds kPullTime(0.5);
constexpr Seconds kRestAfterError(0.2);
constexpr int64_t kMostThreads = 1 << 16;
// A queue whose coordinator was killed stays behind, but empties.
constexpr Seconds kLongestStay = std::chrono::hours(24);

std::string StreamOf(const std::string& coordinator) { return "FUZZD_" + coordinator; }

int64_t Nanoseconds(Seconds time) {
  return std::chrono::duration_cast<std::chrono::nanoseconds>(time).count();
}

std::shared_ptr<jsCtx> ContextOf(const Broker& broker) {
  jsOptions options;
  jsOptions_Init(&options);
  options.Wait = Milliseconds(kApiTime);
  jsCtx* context = nullptr;
  if (const natsStatus status = natsConnection_JetStream(&context, broker.connection(), &options);
      status != NATS_OK)
    Fail("cannot use JetStream: {}", NatsCause(status));
  return {context, jsCtx_Destroy};
}

}  // namespace

TaskQueue::TaskQueue(const Broker& broker, const std::string& coordinator, Seconds lease)
    : broker_(broker),
      stream_(StreamOf(coordinator)),
      subject_("fuzzd.tasks." + coordinator),
      lease_(lease),
      context_(ContextOf(broker)) {
  js_DeleteStream(context_.get(), stream_.c_str(), nullptr, nullptr);
  if (const std::string cause = Create(); !cause.empty()) {
    Fail(
        "cannot make a work queue on the broker at {} ({}); it needs JetStream, as with "
        "`nats-server --jetstream`, and this user must be allowed to use that",
        broker.address(), cause);
  }
}

TaskQueue::~TaskQueue() {
  if (broker_.IsUp()) js_DeleteStream(context_.get(), stream_.c_str(), nullptr, nullptr);
}

std::string TaskQueue::Create() const {
  jsStreamConfig stream;
  jsStreamConfig_Init(&stream);
  const char* subject = subject_.c_str();
  stream.Name = stream_.c_str();
  stream.Subjects = &subject;
  stream.SubjectsLen = 1;
  stream.Retention = js_WorkQueuePolicy;
  // A queue that is lost whole is simpler to mend than one that is half written.
  stream.Storage = js_MemoryStorage;
  stream.MaxAge = Nanoseconds(kLongestStay);

  jsConsumerConfig consumer;
  jsConsumerConfig_Init(&consumer);
  consumer.Durable = kConsumer;
  consumer.AckPolicy = js_AckExplicit;
  consumer.AckWait = Nanoseconds(lease_);
  consumer.MaxAckPending = consumer.MaxWaiting = kMostThreads;

  natsStatus status = js_AddStream(nullptr, context_.get(), &stream, nullptr, nullptr);
  if (status == NATS_OK)
    status = js_AddConsumer(nullptr, context_.get(), stream.Name, &consumer, nullptr, nullptr);
  return status == NATS_OK ? "" : NatsCause(status);
}

void TaskQueue::Push(const std::string& message) const {
  if (!broker_.IsUp()) return;
  js_Publish(nullptr, context_.get(), subject_.c_str(), message.data(),
             static_cast<int>(message.size()), nullptr, nullptr);
}

std::optional<uint64_t> TaskQueue::Count() const {
  if (!broker_.IsUp()) return std::nullopt;
  jsConsumerInfo* info = nullptr;
  jsErrCode code = JSNotEnabledErr;  // Stays, unless the broker answers with a code.
  const natsStatus status =
      js_GetConsumerInfo(&info, context_.get(), stream_.c_str(), kConsumer, nullptr, &code);
  if (status == NATS_OK) {
    const uint64_t count = info->NumPending + info->NumAckPending;
    jsConsumerInfo_Destroy(info);
    return count;
  }
  if (code != JSStreamNotFoundErr && code != JSConsumerNotFoundErr) return std::nullopt;
  if (const std::string cause = Create(); !cause.empty()) {
    LogOnce("warning: cannot make the work queue again: " + cause);
    return std::nullopt;
  }
  LogLine("the broker has lost the work queue; filling it again");
  return 0;
}

Lease::Lease(std::shared_ptr<natsSubscription> source, natsMsg* message)
    : source_(std::move(source)), message_(message, natsMsg_Destroy) {}

std::string Lease::message() const {
  return {natsMsg_GetData(message_.get()),
          static_cast<size_t>(natsMsg_GetDataLength(message_.get()))};
}

void Lease::Renew() const { natsMsg_InProgress(message_.get(), nullptr); }

void Lease::Acknowledge() const { natsMsg_Ack(message_.get(), nullptr); }

void Lease::GiveBack(Seconds after) const {
  natsMsg_NakWithDelay(message_.get(), Milliseconds(after), nullptr);
}

TaskFeed::TaskFeed(const Broker& broker, const std::string& coordinator)
    : broker_(broker), stream_(StreamOf(coordinator)), context_(ContextOf(broker)) {}

std::optional<Lease> TaskFeed::Next() {
  if (!subscription_ && broker_.IsUp()) {
    jsSubOptions binding;
    jsSubOptions_Init(&binding);
    binding.Stream = stream_.c_str();
    binding.Consumer = kConsumer;
    natsSubscription* subscription = nullptr;
    if (js_PullSubscribe(&subscription, context_.get(), nullptr, kConsumer, nullptr, &binding,
                         nullptr) == NATS_OK)
      subscription_.reset(subscription, natsSubscription_Destroy);
  }
  natsMsgList list{};
  const Clock::time_point start = Clock::now();
  if (!subscription_ || !broker_.IsUp() ||
      natsSubscription_Fetch(&list, subscription_.get(), 1, Milliseconds(kPullTime), nullptr) !=
          NATS_OK) {
    Stop::Sleep(kRestAfterError - Since(start));
    return std::nullopt;
  }
  Lease lease(subscription_, std::exchange(list.Msgs[0], nullptr));
  natsMsgList_Destroy(&list);
  return lease;
}

}  // namespace fuzzd
