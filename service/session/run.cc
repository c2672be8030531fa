#include "service/session/run.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <thread>
#include "generators/base/error.h"
#include "service/session/suites.h"
#include "service/store/activity.h"
#include "service/store/pins.h"
#include "service/store/saved_cache.h"
#include "service/store/search.h"
#include "service/sweep/quarantine.h"
#include "service/system/log.h"
#include "service/system/threads.h"
#include "service/triage/triager.h"

namespace fuzzd {
namespace {

constexpr double kRecheckShare = 0.5;
// With --only-new, the rest of the budget is for replaying findings on the reference.
constexpr double kShareBeforeReference = 0.9;
constexpr Seconds kGrace(3);
// At the end of a budget shrinking goes first, for this share of it, but for long enough to finish
// a batch if the budget can spare that.
constexpr double kEndShare = 0.05;
constexpr Seconds kTimeForBatch(8);
constexpr double kMostEndShare = 0.25;
constexpr Seconds kUnlimited(3600);
constexpr Seconds kPause(0.05);

// Calls `line` a few times a second for as long as it lives.
class ProgressTicker {
 public:
  explicit ProgressTicker(std::function<std::string()> line)
      : thread_([line = std::move(line)](const std::stop_token& done) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any wake;
          try {
            while (!wake.wait_for(lock, done, std::chrono::milliseconds(500),
                                  [&] { return done.stop_requested(); })) {
              ShowProgress(line());
            }
          } catch (const Error& error) {
            Log("warning: no more progress lines: {}", error.what());
          }
          ClearProgress();
        }) {}

 private:
  std::jthread thread_;
};

SweepOptions SweepOf(Session& session, const RunOptions& run) {
  SweepOptions options = run.sweep;
  options.paths = SweepRoots(session, options.paths);
  options.state = session.state();
  options.allows_endless &= run.budget.has_value();
  options.shrinks_along = run.budget && session.config().shrink_percent > 0;
  return options;
}

class Schedule {
 public:
  Schedule(Session& session, const RunOptions& options, Clock::time_point end)
      : session_(session),
        options_(options),
        end_(end),
        sweeper_(session.db(), session.context(), session.variants(), SweepOf(session, options),
                 session.stop()),
        triager_(session.db(), session.context(), options.jobs) {
    for (int thread = 0; thread < options.jobs; ++thread)
      benches_.emplace_back(session.variants(), session.stop());
  }

  const Sweeper& sweeper() const { return sweeper_; }
  Triager& triager() { return triager_; }
  double ShrinkingShare() const { return shrinking_ / std::max(shrinking_ + sweeping_, 1e-9); }

  void Run() {
    const ProgressTicker ticker([this] { return Progress(); });
    RunThreads(options_.jobs, session_.stop(),
               [this](int thread) { SweepAndShrink(benches_[thread]); });
    sweeper_.CheckHealth();
    RunThreads(options_.jobs, session_.stop(), [this](int thread) {
      while (Shrink(benches_[thread], true)) {
      }
    });
  }

 private:
  Seconds Left() const { return options_.budget ? Seconds(end_ - Clock::now()) : kUnlimited; }

  Seconds EndTime() const {
    const Seconds budget = options_.budget.value_or(Seconds());
    return std::clamp(kTimeForBatch, budget * kEndShare, budget * kMostEndShare);
  }

  bool Shrink(Workbench& bench, bool all_threads_do) {
    const Clock::time_point start = Clock::now();
    const bool worked = triager_.Step(bench, Left() / 2, all_threads_do);
    shrinking_ += Since(start).count();
    return worked;
  }

  bool Sweep(Workbench& bench) {
    const Clock::time_point start = Clock::now();
    // Short jobs at first, so that there is soon something to show.
    const Seconds longest = std::min(std::max(Left() / 8, (Left() - EndTime()) / 3),
                                     Seconds(0.5) + Since(options_.start));
    bench.Trim();
    const bool worked = sweeper_.Step(bench, longest);
    sweeping_ += Since(start).count();
    return worked;
  }

  // Without a budget, shrinking waits for the sweep, so that its results do not depend on timing.
  void SweepAndShrink(Workbench& bench) {
    const int percent = session_.config().shrink_percent;
    const bool mixes = options_.budget && percent > 0;
    while (true) {
      const bool ending = mixes && Left() < EndTime();
      const bool is_due = mixes && 100 * ShrinkingShare() < percent &&
                          triager_.IsWorthStarting(session_.variants());
      if ((ending || is_due) && Shrink(bench, ending)) continue;
      // What a last job found could not be shrunk any more.
      if (ending && Left() < std::min(kGrace, EndTime() / 2)) return;
      if (Sweep(bench) || (mixes && Shrink(bench, true))) continue;
      if (!sweeper_.GoesOn()) return;
      Stop::Sleep(kPause);  // Another thread is shrinking what a lane waits for.
    }
  }

  std::string Progress() {
    const SweepCounts counts = sweeper_.counts();
    const Seconds elapsed = Since(options_.start);
    const std::string& target = session_.context().target;
    return fmt::format(
        "{}: {}{}, {} ({:.0f}/s), {}, {}, {} to shrink", target, FormatDuration(elapsed),
        options_.budget ? " of " + FormatDuration(*options_.budget) : "",
        Count(counts.probes, "probe"), static_cast<double>(counts.probes) / elapsed.count(),
        Count(counts.hits, "hit"),
        Count(session_.db().With([&](Database& db) {
          return CountFindings(db, {.target = target, .standing = Standing::kOpen, .shrunk = true});
        }),
              "finding"),
        triager_.CountBacklog(session_.variants()));
  }

  Session& session_;
  const RunOptions& options_;
  const Clock::time_point end_;
  Sweeper sweeper_;
  Triager triager_;
  std::deque<Workbench> benches_;
  std::atomic<double> sweeping_ = 0;  // Seconds, over all threads.
  std::atomic<double> shrinking_ = 0;
};

void CheckNotEmpty(const RunReport& report, bool swept_all, int64_t settled) {
  const SweepCounts& counts = report.counts;
  if (counts.probes > 0 || ((swept_all || settled > 0) && counts.earlier_probes + settled > 0))
    return;
  if (!swept_all)
    Fail<OutOfTime>("the run ended before its first probe was judged; give a longer --for");
  if (counts.files.total == 0)
    Fail("no probe could be judged: {} skipped, {} of them rejected by the language",
         Count(counts.skipped, "probe"), counts.quarantined);
  Fail(
      "no probe could be judged: of {}, {} could not be read, {} do not parse and {} fail as they "
      "are; {} skipped",
      Count(counts.files.total, "file"), counts.files.unusable, counts.files.unparsable,
      counts.files.failing, Count(counts.skipped, "probe"));
}

}  // namespace

RunReport Run(Session& session, const RunOptions& options) {
  const auto at_share = [&](double share) {
    return options.budget ? After(*options.budget * share, options.start) : kNever;
  };
  Database& db = session.db().alone();
  Stop& stop = session.stop();
  const Target& target = session.target();
  const Clock::time_point end = at_share(options.only_new ? kShareBeforeReference : 1);
  session.context().varies_options = std::ranges::any_of(
      options.sweep.vary, [](const auto& lane) { return !lane.second.empty(); });
  StartRun(db, session.context(), options.jobs, session.reference_build());
  RunReport report{session.context(), target.pin().hash, target.pin().version};
  Schedule schedule(session, options, end);
  LoadCache(session.state(), target.cache());

  stop.SetDeadline(at_share(kRecheckShare));
  report.rechecked =
      Recheck(session.db(), session.context(), session.variants(), false, options.jobs, stop);
  const bool rechecked_all = !stop.Requested();
  stop.SetDeadline(end);
  schedule.Run();

  const bool swept_all = schedule.sweeper().IsComplete();
  report.counts = schedule.sweeper().counts();
  report.unshrunk = schedule.triager().CountBacklog(session.variants());
  report.shrinking_share = schedule.ShrinkingShare();
  report.complete =
      rechecked_all && swept_all && !schedule.sweeper().GoesOn() && report.unshrunk == 0;
  if (!report.complete) SaveCache(session.state(), target.cache());
  EndRun(db, session.context(), swept_all);
  CheckNotEmpty(report, swept_all && !schedule.sweeper().GoesOn(), schedule.triager().settled());

  ApplyTags(db, target.spec().name, session.config().tags);
  report.gate = DecideGate(db, session.context(), session.variants());
  if (options.only_new) {
    stop.SetDeadline(options.budget ? After(kGrace, at_share(1)) : kNever);
    ExcuseOld(session.db(), *session.variants().against(), stop, report.gate);
  }
  report.time = Since(options.start);
  report.quarantine = QuarantineFolder(session.state());
  return report;
}

int64_t FinishShrinking(Session& session, int jobs) {
  Triager triager(session.db(), session.context(), jobs);
  const ProgressTicker ticker([&] {
    return fmt::format("{}: {} to shrink", session.context().target,
                       triager.CountBacklog(session.variants()));
  });
  RunThreads(jobs, session.stop(), [&](int /*thread*/) {
    Workbench bench(session.variants(), session.stop());
    while (triager.Step(bench, kUnlimited, true)) {
    }
  });
  ApplyTags(session.db().alone(), session.context().target, session.config().tags);
  return triager.CountBacklog(session.variants());
}

}  // namespace fuzzd
