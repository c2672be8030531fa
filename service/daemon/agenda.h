// Which target the daemon sweeps next, and why it leaves the others alone. Thread-safe.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "service/config/config.h"
#include "service/store/health.h"
#include "service/system/stop.h"

namespace fuzzd {

// One stretch of sweeping one target.
struct Turn {
  std::shared_ptr<const Config> config;
  std::string target;
  Seconds time{};
  Clock::time_point start = Clock::now();
  Stop stop;
};

struct TurnResult {
  bool complete = false;
  std::string error;
  bool is_absent = false;      // The error is that the build cannot be found.
  bool was_cut_short = false;  // Before it could show whether the target works.
};

class Agenda {
 public:
  // How long a target has been swept since a time, by this process or any other.
  using TimeSwept = std::function<Seconds(const std::string& target, double since)>;

  // With `once` there is one window, which opens now and never closes, and stored requests are
  // left for the next daemon.
  Agenda(std::shared_ptr<const Config> config, bool once, const Schedules& stored);

  std::shared_ptr<const Config> config() const;
  // Ends the turn, and gives every target a fresh start.
  void Reconfigure(std::shared_ptr<const Config> config);

  // Null if no target is due.
  std::shared_ptr<Turn> Begin(const TimeSwept& time_swept);
  void End(const TurnResult& result);
  // For a command, which may leave any target with work to do.
  void MakeWay();

  void NoteBuildChange(const std::string& target);
  void NoteCorpusChange(const std::string& target);
  // `cause` is empty while the target's build can be found.
  void NoteAbsence(const std::string& target, const std::string& cause);
  // Nothing is swept for as long as there is a reason. Returns whether that changed.
  bool SetPause(const std::string& reason);

  // Both throw NotFound for a target that is not in the config.
  void RequestRun(const std::string& target, std::optional<Seconds> time);
  void RequestStop(const std::string& target);

  HealthByTarget Survey();
  Schedules schedules() const;

 private:
  struct Slot : Schedule {
    bool complete = false;
    bool spent = false;  // Its budget for this window.
    int failures = 0;
    Clock::time_point retry_at;
    Clock::time_point settled_at;
    Clock::time_point last_turn;
    Health health;

    // Makes it due again. A fault stays until a turn succeeds.
    void Revive();
  };

  Slot& Require(const std::string& target);
  std::optional<Windows::Opening> Window() const;
  // Why the target cannot have a turn now, if it cannot.
  std::optional<Health> Obstacle(const Slot& slot) const;
  Health HealthOf(const Slot& slot) const;
  Seconds TimeFor(const std::string& name, Slot& slot, const TimeSwept& time_swept) const;
  bool HasTurn(const std::string& target) const { return turn_ && turn_->target == target; }
  void Cut();

  const std::optional<absl::Time> once_since_;
  const Schedules stored_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Config> config_;
  std::map<std::string, Slot> slots_;
  std::shared_ptr<Turn> turn_;
  bool turn_is_requested_ = false;
  bool turn_was_cut_ = false;
  std::string pause_;
};

// How long to wait after so many failures in a row.
Seconds Backoff(Seconds first, int failures);

}  // namespace fuzzd
