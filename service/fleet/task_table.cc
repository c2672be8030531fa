#include "service/fleet/task_table.h"

#include <algorithm>
#include <charconv>

namespace fuzzd {
namespace {

using Kind = TaskTable::Ruling::Kind;

// Above this speed, cutting a job is not worth the crumbs that it leaves.
constexpr double kSlow = 0.5;

}  // namespace

std::string MessageOf(const std::string& run, uint64_t ticket) {
  return fmt::format("{} {}", run, ticket);
}

std::optional<uint64_t> TicketIn(std::string_view message, const std::string& run) {
  uint64_t ticket = 0;
  if (!message.starts_with(run + " ")) return std::nullopt;
  std::from_chars(message.data() + run.size() + 1, message.data() + message.size(), ticket);
  return ticket;
}

void TaskTable::Add(Task task, Strings lost) {
  std::unique_lock lock(mutex_);
  const uint64_t ticket = ++last_ticket_;
  entries_[ticket] = {std::make_shared<Task>(std::move(task)), std::move(lost)};
  lock.unlock();
  push_(ticket);
  lock.lock();
  if (entries_.contains(ticket)) entries_[ticket].is_pushed = true;
}

Kind TaskTable::Rule(const Claim& claim, Entry& entry) {
  if (entry.is_closed) return Kind::kFinished;
  if (entry.holder == claim.worker) return Kind::kGranted;
  if (is_draining_ || workers_.StateOf(claim.worker) != WorkerState::kWorking) return Kind::kLater;
  if (!entry.holder.empty()) {
    // After a refill there are two messages for it. The holder may not have said hello since.
    const WorkerState state = workers_.StateOf(entry.holder);
    const bool is_fresh = Since(entry.started.value_or(kNever)) < 2 * HeartbeatOf(lease_);
    if (state == WorkerState::kWorking && (is_fresh || workers_.Holds(entry.holder, claim.ticket)))
      return Kind::kLater;
    const std::string name = workers_.NameOf(std::exchange(entry.holder, ""));
    if (state == WorkerState::kLost) entry.lost.push_back(name);
    if (state == WorkerState::kLost && entry.lost.size() >= kLossesToDivide)
      return Kind::kTooCostly;
  }
  // Or the one that kills the worker would take the other with it, again and again.
  const auto is_suspect_in_hand = [&](const auto& other) {
    return other.second.holder == claim.worker && !other.second.lost.empty();
  };
  return !entry.lost.empty() && std::ranges::any_of(entries_, is_suspect_in_hand) ? Kind::kLater
                                                                                  : Kind::kGranted;
}

TaskTable::Ruling TaskTable::Start(const Claim& claim) {
  const double speed = workers_.SpeedOf(claim.worker);
  std::unique_lock lock(mutex_);
  if (!entries_.contains(claim.ticket)) return {Kind::kFinished};
  Entry& entry = entries_.at(claim.ticket);
  const Ruling ruling{Rule(claim, entry), entry.task, entry.lost};
  entry.is_closed |= ruling.kind == Kind::kTooCostly;
  if (ruling.kind != Kind::kGranted) return ruling;
  entry.holder = claim.worker;
  // Once anybody has had it, a result may come for it as it was.
  const bool is_first = !std::exchange(entry.started, Clock::now()) && entry.lost.empty();
  Job* job = std::get_if<Job>(entry.task.get());
  if (job == nullptr || !is_first || speed >= kSlow) return ruling;
  Job rest = job->SplitOff(speed);
  lock.unlock();
  if (!rest.chunks.empty()) Add(std::move(rest));
  return ruling;
}

std::shared_ptr<const Task> TaskTable::Find(uint64_t ticket) const {
  const std::lock_guard lock(mutex_);
  const auto entry = entries_.find(ticket);
  return entry == entries_.end() || entry->second.is_closed ? nullptr : entry->second.task;
}

std::shared_ptr<const Task> TaskTable::Close(uint64_t ticket) {
  const std::lock_guard lock(mutex_);
  const auto entry = entries_.find(ticket);
  if (entry == entries_.end() || std::exchange(entry->second.is_closed, true)) return nullptr;
  return entry->second.task;
}

void TaskTable::Remove(uint64_t ticket) {
  const std::lock_guard lock(mutex_);
  entries_.erase(ticket);
}

void TaskTable::Refill(const std::function<std::optional<uint64_t>()>& count) {
  // A message is acknowledged only after its task is closed. So a ticket that is pushed before the
  // count, and open after it, is in that count unless it was lost.
  std::vector<uint64_t> tickets;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [ticket, entry] : entries_) {
      if (entry.is_pushed) tickets.push_back(ticket);
    }
  }
  const std::optional<uint64_t> queued = count();
  std::erase_if(tickets, [&](uint64_t ticket) { return !Find(ticket); });
  if (!queued || *queued >= tickets.size()) return;
  for (const uint64_t ticket : tickets) push_(ticket);
}

void TaskTable::Drain() {
  const std::lock_guard lock(mutex_);
  is_draining_ = true;
}

bool TaskTable::IsEmpty() const {
  const std::lock_guard lock(mutex_);
  return entries_.empty();
}

bool TaskTable::IsInHand() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(entries_, [&](const auto& one) {
    return one.second.is_closed || workers_.StateOf(one.second.holder) == WorkerState::kWorking;
  });
}

size_t TaskTable::CountWaiting() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::count_if(entries_, [](const auto& one) { return !one.second.started; });
}

}  // namespace fuzzd
