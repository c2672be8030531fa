// Sweeps the config's targets in the background, until SIGINT or SIGTERM.
#pragma once

#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "service/daemon/agenda.h"
#include "service/daemon/watch.h"
#include "service/daemon/webhook.h"

namespace fuzzd {

class Daemon {
 public:
  // Throws if another daemon has the state.
  Daemon(Path state, Config config, bool once);

  void Start();
  // Sweeps until no target is due, and tells the webhook. Throws if any could not be swept.
  void RunOnce();

  Agenda& agenda() { return agenda_; }
  // Why the config file, as it was last read, is not in force.
  std::string config_error() const;
  // By target.
  std::map<std::string, SuiteInputs> suite_inputs() const;
  // Stores what has changed of the agenda.
  void Save(Database& db);

  // From now on SIGHUP asks for the config to be read again.
  static void CatchHangUp();

 private:
  // Starts a thread that calls `step` again and again, and rests for the time that it returns.
  void Repeat(std::function<Seconds(Database&)> step);
  Seconds Supervise(Database& db);
  void Reload();
  void CheckDisk();
  void LookForChanges();
  // Returns false if there was none to take.
  bool TakeTurn(Database& db);
  void Tidy(Database& db);

  const Path state_;
  const FileLock lock_;
  Agenda agenda_;
  Webhook webhook_;
  std::map<std::string, Watch> watches_;
  std::shared_ptr<const Config> watched_config_;
  std::mutex storing_mutex_;
  std::optional<HealthByTarget> stored_health_;
  std::optional<Schedules> stored_schedules_;
  std::string last_claim_;
  Clock::time_point next_tidying_;
  mutable std::mutex mutex_;
  std::string config_error_;
  std::map<std::string, SuiteInputs> suite_inputs_;
  std::vector<std::jthread> threads_;
};

}  // namespace fuzzd
