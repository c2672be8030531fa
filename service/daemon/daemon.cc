#include "service/daemon/daemon.h"

#include <malloc.h>

#include <csignal>

#include "generators/base/error.h"
#include "service/config/suites.h"
#include "service/daemon/suite_runner.h"
#include "service/fleet/coordinator.h"
#include "service/report/text.h"
#include "service/run/corpus_store.h"
#include "service/run/run.h"
#include "service/store/activity.h"
#include "service/store/retention.h"
#include "service/store/search.h"
#include "service/system/log.h"
#include "service/system/threads.h"

namespace fuzzd {
namespace {

constexpr Seconds kTick(0.2);
constexpr Seconds kRestAfterError(5);
constexpr Seconds kLongestBetweenLooks(2);
constexpr Seconds kWebhookInterval(1);
constexpr Seconds kTidyingInterval(3600);

std::atomic<bool> hung_up = false;

TurnResult Sweep(StateLock lock, Turn& turn) {
  const Config& config = *turn.config;
  try {
    Session session(std::move(lock), config, config.targets.at(turn.target), "", turn.stop);
    const int jobs = config.daemon.jobs > 0 ? config.daemon.jobs : UsableCores();
    // These do not count against the turn.
    RunSuites(config, session, jobs);
    SweepOptions sweep = config.sweep;
    sweep.paths = SweepRoots(config, session, {});
    const RunReport report = Run(session, {sweep, Clock::now(), turn.time, jobs, false,
                                           WorkersFor(config.daemon.fleet, session.target())});
    Log("{}: {}, {} and {} in {}{}", NameBuild(turn.target, report.version, report.pin),
        Count(report.counts.probes, "probe"), Count(report.counts.hits, "hit"),
        Count(CountFindings(session.db().alone(),
                            {.target = turn.target, .standing = Standing::kOpen, .shrunk = true}),
              "open finding"),
        FormatDuration(report.time), report.complete ? "; complete" : "");
    if (!report.set_aside.empty() && report.time < turn.time / 2)
      return {.error = "all that is left is set aside; `fuzzctl status` names it"};
    // A run that ends early has nothing left that it can do.
    return {report.complete || report.time < turn.time / 2};
  } catch (const Stopped&) {
    return {.was_cut_short = true};
  } catch (const OutOfTime& error) {
    if (turn.time < config.daemon.turn) return {.was_cut_short = true};
    if (!config.daemon.fleet.url.empty()) return {.error = error.what()};
    return {.error = "a whole turn passed before its first probe was judged; give a longer `turn`"};
  } catch (const std::exception& error) {
    return {.error = error.what(), .is_absent = IsAbsent(config.targets.at(turn.target))};
  }
}

Schedules StoredSchedules(const Path& state) {
  Database db = Database::OfState(state, true);
  return LoadSchedules(db);
}

}  // namespace

Daemon::Daemon(Path state, Config config, bool once)
    : state_(std::move(state)),
      lock_(LockAsDaemon(state_)),
      agenda_(std::make_shared<const Config>(std::move(config)), once, StoredSchedules(state_)) {
  last_claim_ = StateLock::LastClaim(state_);
  MuteProgress();
}

void Daemon::CatchHangUp() {
  struct sigaction action{};
  action.sa_handler = [](int) { hung_up = true; };
  action.sa_flags = SA_RESTART;
  sigaction(SIGHUP, &action, nullptr);
}

std::string Daemon::config_error() const {
  const std::lock_guard lock(mutex_);
  return config_error_;
}

std::map<std::string, SuiteInputs> Daemon::suite_inputs() const {
  const std::lock_guard lock(mutex_);
  return suite_inputs_;
}

void Daemon::Save(Database& db) {
  const std::lock_guard lock(storing_mutex_);
  if (Schedules schedules = agenda_.schedules(); schedules != stored_schedules_) {
    StoreSchedules(db, schedules);
    stored_schedules_ = std::move(schedules);
  }
  if (HealthByTarget health = agenda_.Survey(); health != stored_health_) {
    StoreHealth(db, health);
    stored_health_ = std::move(health);
  }
}

void Daemon::Repeat(std::function<Seconds(Database&)> step) {
  threads_.emplace_back([step = std::move(step), db = Database::OfState(state_, true)](
                            const std::stop_token& done) mutable {
    for (Seconds rest{}; Stop::Sleep(rest) && !done.stop_requested();) {
      try {
        rest = step(db);
      } catch (const Stopped&) {
        return;
      } catch (const std::exception& error) {
        LogOnce(fmt::format("warning: {}", error.what()));
        rest = kRestAfterError;
      }
    }
  });
}

void Daemon::Start() {
  CheckDisk();
  Repeat([this](Database& db) { return Supervise(db); });
  Repeat([this](Database& db) {
    webhook_.Step(db, agenda_.config()->daemon);
    return kWebhookInterval;
  });
  // No turn begins before the first look, or a change between the two would go unseen.
  auto looked = std::make_shared<std::atomic<bool>>(false);
  Repeat([this, looked](Database&) {
    LowerPriority();
    LookForChanges();
    *looked = true;
    return std::min(agenda_.config()->daemon.settle / 2, kLongestBetweenLooks);
  });
  Repeat([this, looked](Database& db) {
    LowerPriority();
    return *looked && TakeTurn(db) ? Seconds() : kTick;
  });
}

void Daemon::RunOnce() {
  CheckDisk();
  Repeat([this](Database& db) { return Supervise(db); });
  LowerPriority();
  Database db = Database::OfState(state_, true);
  while (!Stop::Signalled()) {
    webhook_.Step(db, agenda_.config()->daemon);
    const bool is_wanted = StateLock::IsWantedByCommand(state_);
    if (!TakeTurn(db) && !is_wanted && !StateLock::IsWantedByCommand(state_)) break;
    Stop::Sleep(kTick);
  }
  while (!Stop::Signalled() && webhook_.Step(db, agenda_.config()->daemon)) Stop::Sleep(kTick);
  Strings failed;
  for (const auto& [name, health] : agenda_.Survey()) {
    if (health.phase == Phase::kParked || health.phase == Phase::kPaused) failed.push_back(name);
  }
  if (!failed.empty()) Fail("could not sweep {}", Join(failed, ", "));
}

Seconds Daemon::Supervise(Database& db) {
  if (hung_up.exchange(false)) Reload();
  const std::string claim = StateLock::LastClaim(state_);
  if (std::exchange(last_claim_, claim) != claim || StateLock::IsWantedByCommand(state_))
    agenda_.MakeWay();
  CheckDisk();
  Save(db);
  return kTick;
}

void Daemon::Reload() {
  const Path file = agenda_.config()->file;
  std::string error;
  try {
    agenda_.Reconfigure(std::make_shared<const Config>(Config::Load(file, true)));
  } catch (const Error& cause) {
    error = cause.what();
  }
  const std::lock_guard lock(mutex_);
  config_error_ = error;
  LogLine(error.empty() ? "reloaded " + file.string() : "the old config stays in force: " + error);
}

void Daemon::CheckDisk() {
  const int64_t least = agenda_.config()->daemon.min_free_mb;
  const bool is_full = FreeBytes(state_) < static_cast<uint64_t>(least) << 20;
  const std::string reason =
      is_full
          ? fmt::format("the disk that holds {} has less than {} MB free", state_.string(), least)
          : "";
  if (agenda_.SetPause(reason))
    LogLine(is_full ? "paused: " + reason : "there is room on the disk again");
}

void Daemon::LookForChanges() {
  const std::shared_ptr<const Config> config = agenda_.config();
  const bool was_reloaded = watched_config_ && watched_config_ != config;
  watched_config_ = config;
  std::erase_if(watches_,
                [&](const auto& entry) { return !config->targets.contains(entry.first); });
  const Stop stop;
  for (const auto& [name, spec] : config->targets) {
    Watch& watch = watches_[name];
    if (was_reloaded) watch.Hasten();
    if (watch.BuildChanged(spec, stop)) agenda_.NoteBuildChange(name);
    agenda_.NoteAbsence(name, watch.absence());
    // A new target may have had a turn, and have changed again, before this first look at it.
    if (watch.CorpusChanged(SuitesOfTarget(*config, name), config->daemon.settle, stop) ||
        was_reloaded)
      agenda_.NoteCorpusChange(name);
    SuiteInputs inputs = watch.InputsOfSuites(stop);
    const std::lock_guard lock(mutex_);
    suite_inputs_[name] = std::move(inputs);
  }
}

void Daemon::Tidy(Database& db) {
  if (Clock::now() < next_tidying_) return;
  next_tidying_ = After(kTidyingInterval);
  const std::shared_ptr<const Config> config = agenda_.config();
  ApplyRetention(db, config->daemon.keep_days);
  Strings corpora;
  for (const auto& [name, spec] : config->targets) {
    for (const RemoteCorpus& corpus : spec.remote_corpus) corpora.push_back(corpus.hash);
  }
  KeepOnlyCorpora(state_, corpora);
}

bool Daemon::TakeTurn(Database& db) {
  std::optional<StateLock> lock = StateLock::ForDaemon(state_);
  if (!lock) {
    agenda_.MakeWay();
    return false;
  }
  Tidy(db);
  const std::shared_ptr<Turn> turn = agenda_.Begin(
      [&](const std::string& target, double since) { return TimeSwept(db, target, since); });
  if (!turn) return false;
  agenda_.End(Sweep(std::move(*lock), *turn));
  Save(db);
  malloc_trim(0);  // An idle daemon should not hold on to a sweep's memory.
  return true;
}

}  // namespace fuzzd
