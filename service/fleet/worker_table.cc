#include "service/fleet/worker_table.h"

#include <algorithm>
#include <cmath>

#include "service/system/log.h"

namespace fuzzd {
namespace {

constexpr int kMostFaults = 3;
constexpr int64_t kMostThreadsOfWorker = 1024;
constexpr size_t kMostMembers = 5000;
constexpr size_t kLongestName = 100;
constexpr Seconds kWindow(30);
// So that a worker is known to be gone by the time that its leases lapse.
constexpr double kSilenceInLeases = 0.7;
constexpr double kLeastSpeed = 1.0 / 16;
// The weights of one task in the running means.
constexpr double kWeightForWorker = 0.2;
constexpr double kWeightForKind = 0.1;

bool IsPresent(WorkerState state) {
  return state == WorkerState::kPreparing || state == WorkerState::kWorking;
}

}  // namespace

WorkerState WorkerTable::StateOf(const Member& member) const {
  const bool is_silent = Since(member.recent.back().at) > lease_ * kSilenceInLeases;
  return IsPresent(member.status.state) && is_silent ? WorkerState::kLost : member.status.state;
}

void WorkerTable::Refuse(Member& member, const std::string& reason) {
  if (member.status.state == WorkerState::kRefused) return;
  member.status.state = WorkerState::kRefused;
  member.status.reason = reason;
  Log("warning: the worker {} is refused: {}", member.status.name, reason);
}

// Workers that are started again and again must not fill the memory.
void WorkerTable::ForgetSome() {
  if (members_.size() < kMostMembers) return;
  members_.erase(std::ranges::min_element(
      members_, {}, [](const auto& entry) { return entry.second.recent.back().at; }));
}

std::string WorkerTable::Greet(const Hello& hello) {
  const std::lock_guard lock(mutex_);
  const bool is_new = !members_.contains(hello.worker);
  if (is_new) ForgetSome();
  Member& member = members_[hello.worker];
  WorkerStatus& status = member.status;
  status.name = OneLine(hello.name, kLongestName);
  status.version = OneLine(hello.version, kLongestName);
  status.threads = std::clamp<int64_t>(hello.threads, 1, kMostThreadsOfWorker);
  status.seen_at = WallTime();
  member.tickets = hello.tickets;

  const Reading reading{Clock::now(), status.probes, hello.busy_seconds};
  // Rates count from when it was ready, and start again if it has been away.
  if (is_new || status.state == WorkerState::kPreparing ||
      reading.busy_seconds + 1 < member.recent.back().busy_seconds) {
    member.first = reading;
    member.recent.clear();
  }
  member.recent.push_back(reading);
  while (Since(member.recent.front().at) > kWindow) member.recent.pop_front();

  if (hello.version != FleetVersion())
    Refuse(member,
           fmt::format("it runs {}, and the coordinator {}", status.version, FleetVersion()));
  if (!hello.objection.empty()) Refuse(member, hello.objection);
  if (status.state == WorkerState::kRefused) return status.reason;
  if (is_new) Log("the worker {} joins, with {}", status.name, Count(status.threads, "thread"));
  status.state = hello.is_ready ? WorkerState::kWorking : WorkerState::kPreparing;
  if (hello.is_leaving) status.state = WorkerState::kLeft;
  return "";
}

void WorkerTable::NoteSwept(const std::string& worker, const void* kind, double work, Seconds time,
                            int64_t chunks, int64_t probes) {
  const std::lock_guard lock(mutex_);
  if (!members_.contains(worker)) return;
  Member& member = members_.at(worker);
  member.status.chunks += chunks;
  member.status.probes += probes;
  const double cost = std::log(std::max(time.count(), 1e-6) / work);
  double& usual = usual_.try_emplace(kind, cost).first->second;
  member.slowness += kWeightForWorker * (cost - usual - member.slowness);
  usual += kWeightForKind * (cost - usual);
}

void WorkerTable::NoteShrunk(const std::string& worker) {
  const std::lock_guard lock(mutex_);
  if (members_.contains(worker)) ++members_.at(worker).status.shrunk;
}

void WorkerTable::NoteFault(const std::string& worker, const std::string& cause) {
  const std::lock_guard lock(mutex_);
  if (!members_.contains(worker)) return;
  Member& member = members_.at(worker);
  if (++member.faults >= kMostFaults)
    Refuse(member, "it fails on tasks that work on the coordinator: " + cause);
}

WorkerState WorkerTable::StateOf(const std::string& worker) const {
  const std::lock_guard lock(mutex_);
  return members_.contains(worker) ? StateOf(members_.at(worker)) : WorkerState::kLost;
}

std::string WorkerTable::NameOf(const std::string& worker) const {
  const std::lock_guard lock(mutex_);
  return members_.contains(worker) ? members_.at(worker).status.name : worker;
}

bool WorkerTable::Holds(const std::string& worker, uint64_t ticket) const {
  const std::lock_guard lock(mutex_);
  return members_.contains(worker) && Contains(members_.at(worker).tickets, ticket);
}

double WorkerTable::SpeedOf(const std::string& worker) const {
  const std::lock_guard lock(mutex_);
  std::vector<double> all;
  for (const auto& [id, member] : members_) {
    if (StateOf(member) == WorkerState::kWorking) all.push_back(member.slowness);
  }
  if (all.empty() || !members_.contains(worker)) return 1;
  // Among many, the very fastest has only been lucky.
  const auto quartile = all.begin() + std::ssize(all) / 4;
  std::ranges::nth_element(all, quartile);
  return std::clamp(std::exp(*quartile - members_.at(worker).slowness), kLeastSpeed, 1.0);
}

int WorkerTable::CountThreads() const {
  const std::lock_guard lock(mutex_);
  int64_t threads = 0;
  for (const auto& [id, member] : members_)
    threads += StateOf(member) == WorkerState::kWorking ? member.status.threads : 0;
  return static_cast<int>(threads);
}

std::vector<WorkerStatus> WorkerTable::Survey(bool is_over) const {
  const std::lock_guard lock(mutex_);
  std::map<std::string, WorkerStatus> by_name;
  for (const auto& [id, member] : members_) {
    WorkerStatus status = member.status;
    status.state = StateOf(member);
    if (is_over && IsPresent(status.state)) status.state = WorkerState::kIdle;
    const Reading& from =
        status.state == WorkerState::kWorking ? member.recent.front() : member.first;
    const Reading& to = member.recent.back();
    const double seconds = std::max(Seconds(to.at - from.at).count(), 1.0);
    status.probes_per_second = static_cast<double>(status.probes - from.probes) / seconds;
    status.busy = std::clamp(
        (to.busy_seconds - from.busy_seconds) / seconds / static_cast<double>(status.threads), 0.0,
        1.0);
    // One that was started again under its name goes on with its counts.
    WorkerStatus& shown = by_name[status.name];
    if (shown.seen_at > status.seen_at) std::swap(shown, status);  // The later one is shown.
    status.probes += shown.probes;
    status.chunks += shown.chunks;
    status.shrunk += shown.shrunk;
    shown = status;
  }
  std::vector<WorkerStatus> all;
  all.reserve(by_name.size());
  for (auto& [name, status] : by_name) all.push_back(std::move(status));
  return all;
}

}  // namespace fuzzd
