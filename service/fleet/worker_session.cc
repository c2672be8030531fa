#include "service/fleet/worker_session.h"

#include "service/fleet/task_table.h"
#include "service/system/log.h"
#include "service/system/threads.h"

namespace fuzzd {
namespace {

constexpr size_t kLongestReason = 600;
constexpr Seconds kWaitForRefusal(0.5);

}  // namespace

WorkerSession::WorkerSession(const Broker& broker, const WorkerOptions& options, std::string id,
                             RunNotice run)
    : broker_(broker),
      options_(options),
      id_(std::move(id)),
      run_(std::move(run)),
      rpc_(broker, CallsSubject(run_.run), stop_) {
  // With another version it may only say hello, to be refused.
  if (run_.version == FleetVersion()) thread_ = std::thread([this] { Work(); });
}

// NOLINTNEXTLINE(bugprone-exception-escape): the JSON that it indexes is always an object.
WorkerSession::~WorkerSession() {
  stop_.Request();
  // First, so that what it gives back is not taken for a loss.
  Greet(true);
  if (thread_.joinable()) thread_.join();
  broker_.Flush();
}

std::optional<std::string> WorkerSession::Greet(bool is_leaving) {
  std::unique_lock lock(mutex_);
  Hello hello{id_,           options_.name, std::string(FleetVersion()),
              options_.jobs, objection_,    is_ready_,
              is_leaving,    busy_.count()};
  for (const auto& [ticket, held] : held_) {
    if (broker_.IsUp()) held.lease.Renew();
    hello.tickets.push_back(ticket);
    hello.busy_seconds += Since(held.since).count();
  }
  lock.unlock();
  return broker_.Request(HelloSubject(run_.run), hello.ToJson(),
                         std::min(HeartbeatOf(Seconds(run_.lease)), kWaitForRefusal));
}

std::string WorkerSession::Beat() { return Greet(false).value_or(""); }

void WorkerSession::Work() {
  try {
    const BlobCache blobs(options_.cache, rpc_);
    RemoteRun remote(blobs, run_.kit, stop_);
    {
      const std::lock_guard lock(mutex_);
      is_ready_ = true;
    }
    Beat();
    RunThreads(options_.jobs, stop_, [&](int /*thread*/) { Serve(remote); });
  } catch (const Stopped&) {
    return;
  } catch (const std::exception& error) {
    const std::lock_guard lock(mutex_);
    objection_ = OneLine(error.what(), kLongestReason);
  }
}

void WorkerSession::Serve(RemoteRun& remote) {
  TaskFeed feed(broker_, run_.coordinator);
  Judges judges(remote.target(), stop_);
  const Seconds delay = HeartbeatOf(Seconds(run_.lease));
  while (!stop_.Requested()) {
    const std::optional<Lease> lease = feed.Next();
    if (!lease) continue;
    const std::optional<uint64_t> ticket = TicketIn(lease->message(), run_.run);
    std::unique_lock lock(mutex_);
    if (!ticket || !held_.emplace(*ticket, Held{*lease, Clock::now()}).second) {
      lease->GiveBack(delay);
      continue;
    }
    lock.unlock();
    bool is_done = false;
    try {
      is_done = Do(remote, judges, {id_, *ticket});
    } catch (const Stopped&) {
      is_done = false;
    }
    lock.lock();
    busy_ += Since(held_.extract(*ticket).mapped().since);
    if (is_done) {
      lease->Acknowledge();
    } else {
      lease->GiveBack(delay);
    }
  }
}

bool WorkerSession::Do(RemoteRun& remote, Judges& judges, const Claim& claim) {
  const Grant grant = rpc_.Ask(calls::Start{claim});
  const Clock::time_point start = Clock::now();
  judges.Trim();
  try {
    if (const auto* sweep = std::get_if<SweepOrder>(&grant.order)) {
      rpc_.Ask(calls::Swept{claim, remote.Sweep(judges, *sweep), Since(start)});
    } else if (const auto* shrink = std::get_if<ShrinkOrder>(&grant.order)) {
      Examine(judges, *shrink,
              {[&](size_t index, const Reduction& reduced) {
                 return rpc_.Ask(calls::IsKnown{claim, index, reduced});
               },
               [&](size_t index, const Reduction& reduced) {
                 rpc_.Ask(calls::Settle{claim, index, reduced});
               }});
      rpc_.Ask(calls::Shrunk{claim, Since(start)});
    } else {
      return std::holds_alternative<Grant::Finished>(grant.order);
    }
    ++tasks_done_;
  } catch (const Stopped&) {
    throw;
  } catch (const std::exception& error) {
    if (rpc_.Ask(calls::Failed{claim, OneLine(error.what(), kLongestReason)}))
      Log("warning: a task failed, and goes back to the coordinator: {}", error.what());
  }
  return true;
}

}  // namespace fuzzd
