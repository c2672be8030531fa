#include "service/daemon/agenda.h"

#include <absl/time/clock.h>

#include <cmath>

#include "generators/base/error.h"
#include "service/system/log.h"
#include "service/target/remote_corpus.h"

namespace fuzzd {
namespace {

constexpr Seconds kLongestBackoff(3600);
// What is left of a budget or a window is not worth a turn if it is less than this share of one.
constexpr double kLeastShare = 0.2;

double SecondsOf(absl::Time time) { return absl::ToDoubleSeconds(time - absl::UnixEpoch()); }

}  // namespace

Seconds Backoff(Seconds first, int failures) {
  return std::min(first * std::exp2(failures - 1), std::max(first, kLongestBackoff));
}

void Agenda::Slot::Revive() {
  complete = spent = false;
  failures = 0;
  retry_at = {};
}

Agenda::Agenda(std::shared_ptr<const Config> config, bool once, const Schedules& stored)
    : once_since_(once ? std::optional(absl::Now()) : std::nullopt), stored_(stored) {
  for (const auto& [name, one] : stored) {
    Schedule& own = slots_[name];
    own = one;
    if (once) own.stopped_until = own.requested = 0;
  }
  Reconfigure(std::move(config));
}

std::shared_ptr<const Config> Agenda::config() const {
  const std::lock_guard lock(mutex_);
  return config_;
}

void Agenda::Reconfigure(std::shared_ptr<const Config> config) {
  const std::lock_guard lock(mutex_);
  config_ = std::move(config);
  std::erase_if(slots_, [&](const auto& slot) { return !config_->targets.contains(slot.first); });
  for (const auto& [name, spec] : config_->targets) {
    Slot& slot = slots_[name];
    slot.spec = StorableToml(spec.source);
    slot.Revive();
    slot.settled_at = std::min(slot.settled_at, After(config_->daemon.settle));
  }
  Cut();
}

void Agenda::Cut() {
  if (!turn_) return;
  turn_was_cut_ = true;
  turn_->stop.Request();
}

void Agenda::MakeWay() {
  const std::lock_guard lock(mutex_);
  for (auto& [name, slot] : slots_) slot.complete = false;
  Cut();
}

Agenda::Slot& Agenda::Require(const std::string& target) {
  const auto found = slots_.find(target);
  if (found == slots_.end()) Fail<NotFound>("the daemon's config has no target '{}'", target);
  return found->second;
}

std::optional<Windows::Opening> Agenda::Window() const {
  if (once_since_) return Windows::Opening{*once_since_, absl::InfiniteFuture()};
  return config_->daemon.windows.CurrentOrNext(absl::Now());
}

std::optional<Health> Agenda::Obstacle(const Slot& slot) const {
  if (!pause_.empty()) return Health{Phase::kPaused, pause_};
  if (WallTime() < slot.stopped_until) return Health{Phase::kStopped, "stopped on request"};
  if (Clock::now() < slot.settled_at) return Health{Phase::kSettling, "its build has changed"};
  if (Clock::now() < slot.retry_at) return Health{Phase::kParked};
  if (slot.requested > 0) return std::nullopt;
  if (slot.complete) return Health{Phase::kComplete};
  const std::optional<Windows::Opening> window = Window();
  if (!window) return Health{Phase::kWaiting, "it is swept only on request"};
  if (absl::Now() >= window->begin) return std::nullopt;
  return Health{Phase::kWaiting, absl::FormatTime("the next window opens at %H:%M", window->begin,
                                                  absl::LocalTimeZone())};
}

Health Agenda::HealthOf(const Slot& slot) const {
  Health health = Obstacle(slot).value_or(
      Health{Phase::kWaiting, slot.spent ? "its budget for this window is spent" : ""});
  if (slot.fault().empty() || health.phase == Phase::kPaused || health.phase == Phase::kSettling)
    return health;
  return {health.phase == Phase::kStopped ? Phase::kStopped : Phase::kParked,
          slot.fault() + (health.reason.empty() ? "" : "; " + health.reason)};
}

Seconds Agenda::TimeFor(const std::string& name, Slot& slot, const TimeSwept& time_swept) const {
  const DaemonConfig& daemon = config_->daemon;
  if (slot.requested > 0) return std::min(Seconds(slot.requested), daemon.turn);
  const std::optional<Windows::Opening> window = Window();
  if (!window) return {};
  const Seconds whole = std::min(daemon.turn, daemon.budget.value_or(daemon.turn));
  const Seconds in_budget =
      daemon.budget ? *daemon.budget - time_swept(name, SecondsOf(window->begin)) : whole;
  slot.spent = in_budget < whole * kLeastShare;
  const Seconds time =
      std::min({whole, in_budget, Seconds(absl::ToDoubleSeconds(window->end - absl::Now()))});
  return time < whole * kLeastShare ? Seconds() : time;
}

std::shared_ptr<Turn> Agenda::Begin(const TimeSwept& time_swept) {
  const std::lock_guard lock(mutex_);
  std::vector<std::pair<const std::string, Slot>*> ready;
  for (auto& entry : slots_) {
    if (!Obstacle(entry.second)) ready.push_back(&entry);
  }
  std::ranges::stable_sort(ready, {}, [](const auto* entry) {
    return std::pair(entry->second.requested <= 0, entry->second.last_turn);
  });
  for (auto* entry : ready) {
    auto& [name, slot] = *entry;
    const Seconds time = TimeFor(name, slot, time_swept);
    if (time <= Seconds()) continue;
    turn_ = std::make_shared<Turn>();
    turn_->config = config_;
    turn_->target = name;
    turn_->time = time;
    turn_is_requested_ = slot.requested > 0;
    turn_was_cut_ = false;
    slot.last_turn = turn_->start;
    return turn_;
  }
  return nullptr;
}

void Agenda::End(const TurnResult& result) {
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<Turn> turn = std::exchange(turn_, nullptr);
  const auto found = slots_.find(turn->target);
  if (found == slots_.end()) return;
  Slot& slot = found->second;
  // What a turn that was cut short says may be out of date.
  const bool counts = !turn_was_cut_ && !Stop::Signalled();
  if (turn_is_requested_) {
    // A turn that fails has not given the time that was asked for.
    const bool is_whole = counts && result.error.empty();
    slot.requested -= (is_whole ? turn->time : Since(turn->start)).count();
    if ((is_whole && result.complete) || Seconds(slot.requested) < turn->time * kLeastShare)
      slot.requested = 0;
  }
  if (!counts || result.was_cut_short) return;
  if (result.error.empty()) {
    slot.Revive();
    slot.absence = slot.error = "";
    slot.complete = result.complete;
    return;
  }
  const Seconds wait = Backoff(config_->daemon.retry, ++slot.failures);
  slot.absence.clear();
  (result.is_absent ? slot.absence : slot.error) = result.error;
  slot.failed_at = WallTime();
  slot.retry_at = once_since_ ? kNever : After(wait);
  Log("{} is parked{}: {}", turn->target, once_since_ ? "" : " for " + FormatDuration(wait),
      result.error);
}

void Agenda::NoteBuildChange(const std::string& target) {
  const std::lock_guard lock(mutex_);
  if (!slots_.contains(target)) return;
  Slot& slot = slots_[target];
  slot.Revive();
  slot.settled_at = After(config_->daemon.settle);
  if (HasTurn(target)) Cut();
}

void Agenda::NoteCorpusChange(const std::string& target) {
  const std::lock_guard lock(mutex_);
  if (!slots_.contains(target)) return;
  slots_[target].Revive();
  // The turn goes on with the files that it has, but cannot be the last.
  if (HasTurn(target)) turn_was_cut_ = true;
}

void Agenda::NoteAbsence(const std::string& target, const std::string& cause) {
  const std::lock_guard lock(mutex_);
  if (!slots_.contains(target) || slots_[target].absence == cause) return;
  Slot& slot = slots_[target];
  slot.absence = cause;
  if (!cause.empty()) slot.failed_at = WallTime();
}

bool Agenda::SetPause(const std::string& reason) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(pause_, reason) == reason) return false;
  Cut();
  // A full disk may be what parked them.
  for (auto& [name, slot] : slots_) slot.Revive();
  return true;
}

void Agenda::RequestRun(const std::string& target, std::optional<Seconds> time) {
  const std::lock_guard lock(mutex_);
  Slot& slot = Require(target);
  slot.Revive();
  slot.stopped_until = 0;
  slot.requested = time.value_or(config_->daemon.turn).count();
  if (turn_is_requested_ && !HasTurn(target)) return;
  turn_is_requested_ = false;  // The new request is not charged for it.
  Cut();
}

void Agenda::RequestStop(const std::string& target) {
  const std::lock_guard lock(mutex_);
  Slot& slot = Require(target);
  const std::optional<Windows::Opening> window = Window();
  slot.requested = 0;
  slot.stopped_until = SecondsOf(!window                       ? absl::InfiniteFuture()
                                 : absl::Now() < window->begin ? window->begin
                                                               : window->end);
  if (HasTurn(target)) Cut();
}

HealthByTarget Agenda::Survey() {
  const std::lock_guard lock(mutex_);
  HealthByTarget all;
  for (auto& [name, slot] : slots_) {
    Health now =
        HasTurn(name) && !turn_->stop.Requested() ? Health{Phase::kSweeping} : HealthOf(slot);
    now.requested = slot.requested;
    now.since =
        now.phase == slot.health.phase && slot.health.since > 0 ? slot.health.since : WallTime();
    all[name] = slot.health = now;
  }
  return all;
}

Schedules Agenda::schedules() const {
  const std::lock_guard lock(mutex_);
  Schedules all(slots_.begin(), slots_.end());
  for (auto& [name, one] : all) {
    if (!once_since_ || !stored_.contains(name)) continue;
    one.stopped_until = stored_.at(name).stopped_until;
    one.requested = stored_.at(name).requested;
  }
  return all;
}

}  // namespace fuzzd
