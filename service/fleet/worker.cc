// `fuzzctl worker`: finds the runs that want workers.
#include "service/fleet/worker_session.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

constexpr Seconds kRetryWait(0.5);
constexpr Seconds kLookAround(0.1);
// Of a coordinator, in leases. Work is kept for that long, in case only the link is down.
constexpr int kLongestSilence = 2;
constexpr Seconds kShortestSilence(5);

// The last word of each coordinator.
class Runs {
 public:
  explicit Runs(const Broker& broker)
      : broker_(broker), subscription_(broker.Subscribe(kRunsSubject)) {}

  void Listen(Seconds time) {
    broker_.CheckOpen();
    for (const auto end = After(time); !Stop::Signalled() && Clock::now() < end;) {
      const auto message = subscription_.Next(std::min<Seconds>(end - Clock::now(), kLookAround));
      const auto run = message ? RunNotice::FromJson(message->body) : std::nullopt;
      if (!run || Seconds(run->lease) < FleetSettings::kShortestLease) continue;
      Heard& heard = heard_[run->coordinator];
      heard = {*run, Clock::now(), heard.has_refused && heard.run.run == run->run};
      if (run->is_over) break;
    }
    std::erase_if(heard_, [](const auto& entry) {
      const auto& [run, at, has_refused] = entry.second;
      return run.is_over ||
             Since(at) > std::max(kLongestSilence * Seconds(run.lease), kShortestSilence);
    });
  }

  bool IsOn(const RunNotice& run) const {
    const auto heard = heard_.find(run.coordinator);
    return heard != heard_.end() && heard->second.run.run == run.run;
  }

  void NoteRefusal(const RunNotice& run) {
    if (IsOn(run)) heard_[run.coordinator].has_refused = true;
  }

  std::optional<RunNotice> Neediest() const {
    std::optional<RunNotice> best;
    for (const auto& [coordinator, heard] : heard_) {
      if (!heard.has_refused && (!best || heard.run.threads < best->threads)) best = heard.run;
    }
    return best;
  }

 private:
  struct Heard {
    RunNotice run;
    Clock::time_point at;
    bool has_refused = false;
  };

  const Broker& broker_;
  const Subscription subscription_;
  std::map<std::string, Heard> heard_;
};

// Null after a signal.
std::unique_ptr<Broker> AwaitBroker(const WorkerOptions& options) {
  do {
    try {
      return std::make_unique<Broker>(options.fleet, "fuzzd worker " + options.name);
    } catch (const Unreachable& error) {
      LogOnce(fmt::format("{}; waiting for it", error.what()));
    }
  } while (Stop::Sleep(kRetryWait));
  return nullptr;
}

}  // namespace

int64_t ServeRuns(const WorkerOptions& options) {
  MakeFolders(options.cache);
  const std::unique_ptr<Broker> broker = AwaitBroker(options);
  if (!broker) return 0;
  const std::string id = NewId();
  Runs runs(*broker);
  broker->Flush();
  Log("{}: waiting for a run at {}, with {}", options.name, broker->address(),
      Count(options.jobs, "thread"));
  int64_t tasks = 0;
  while (!Stop::Signalled()) {
    runs.Listen(kLookAround);
    const std::optional<RunNotice> run = runs.Neediest();
    if (!run) continue;
    Log("{}: joining the run of {}", options.name, run->target);
    WorkerSession session(*broker, options, id, *run);
    std::string refusal;
    while (!Stop::Signalled() && runs.IsOn(*run) && (refusal = session.Beat()).empty())
      runs.Listen(HeartbeatOf(Seconds(run->lease)));
    tasks += session.tasks_done();
    if (refusal.empty()) {
      Log("{}: leaving the run of {} after {}", options.name, run->target,
          Count(session.tasks_done(), "task"));
    } else {
      Log("{}: refused by the run of {}: {}", options.name, run->target, refusal);
      runs.NoteRefusal(*run);
    }
  }
  return tasks;
}

}  // namespace fuzzd
