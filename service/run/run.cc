#include "service/run/run.h"

#include <deque>
#include <thread>

#include "generators/base/error.h"
#include "service/finding/regression.h"
#include "service/run/commit.h"
#include "service/run/triager.h"
#include "service/store/activity.h"
#include "service/store/cursors.h"
#include "service/store/pins.h"
#include "service/store/saved_cache.h"
#include "service/store/search.h"
#include "service/system/log.h"
#include "service/system/threads.h"

namespace fuzzd {
namespace {

constexpr double kRecheckShare = 0.5;
// After the budget, for what is left to replay on a reference or on the pin before.
constexpr Seconds kTimeForReference(60);
constexpr Seconds kTimeForEarlierPin(10);
// After the budget, for groups that wait and may yet turn out to be accepted.
constexpr Seconds kTimeToDecide(60);
// After the budget, for the suspects of the last findings.
constexpr Seconds kTimeToLocate(10);
// A gate has few findings, and no later run that would locate them.
constexpr Seconds kTimeToLocateInGate(60);
constexpr Seconds kGrace(3);
// At the end of a budget shrinking goes first, for this share of it, but for long enough to finish
// a batch if the budget can spare that.
constexpr double kEndShare = 0.05;
constexpr Seconds kTimeForBatch(8);
constexpr double kMostEndShare = 0.25;
constexpr Seconds kUnlimited(3600);
constexpr Seconds kPause(0.05);

// Shows `line` a few times a second for as long as it lives.
class ProgressTicker {
 public:
  explicit ProgressTicker(const std::function<std::string()>& line)
      : thread_(Repeat(Seconds(0.5), [line, is_first = true]() mutable {
          if (std::exchange(is_first, false)) return true;
          try {
            ShowProgress(line());
            return true;
          } catch (const Error& error) {
            Log("warning: no more progress lines: {}", error.what());
            return false;
          }
        })) {}
  ~ProgressTicker() {
    thread_ = {};
    ClearProgress();
  }

 private:
  std::jthread thread_;
};

// Does each job and batch at once, on the thread that hands it over.
class ThreadExecutor : public Executor {
 public:
  ThreadExecutor(Sweeper& sweeper, Triager& triager, int threads)
      : sweeper_(sweeper), triager_(triager), threads_(threads) {}

  int threads() const override { return threads_; }
  void Sweep(Judges& judges, const Job& job) override { sweeper_.Run(judges, job); }
  void Shrink(Judges& judges, const ShrinkBatch& batch) override { triager_.Run(judges, batch); }

 private:
  Sweeper& sweeper_;
  Triager& triager_;
  const int threads_;
};

SweepOptions SweepOf(Session& session, const RunOptions& run) {
  SweepOptions options = run.sweep;
  if (run.budget) options.end = After(*run.budget, run.start);
  options.allows_endless &= run.budget.has_value();
  options.shrinks_along = run.budget && session.settings().shrink_percent > 0;
  // Against a reference, hits decide with no shrinking.
  options.keeps_up = options.shrinks_along && !run.only_new;
  options.skips_set_aside = run.executor != nullptr;
  return options;
}

class Schedule {
 public:
  Schedule(Session& session, const RunOptions& options, Clock::time_point end)
      : session_(session),
        options_(options),
        end_(end),
        sweeper_(session, SweepOf(session, options)),
        triager_(session),
        finder_(session.db(), session.context()),
        executor_(options.executor
                      ? options.executor(session, sweeper_, triager_)
                      : std::make_unique<ThreadExecutor>(sweeper_, triager_, options.jobs)) {
    for (int thread = 0; thread < options.jobs; ++thread)
      judges_.emplace_back(session.target(), session.stop());
  }

  const Sweeper& sweeper() const { return sweeper_; }
  Triager& triager() { return triager_; }
  const Executor& executor() const { return *executor_; }
  double ShrinkingShare() const {
    return triager_.time() / std::max(triager_.time() + sweeper_.counts().time, Seconds(1e-9));
  }

  void Run() {
    const ProgressTicker ticker([this] { return Progress(); });
    RunThreads(options_.jobs, session_.stop(),
               [this](int thread) { SweepAndShrink(judges_[thread]); });
    sweeper_.CheckHealth();
    RunThreads(options_.jobs, session_.stop(),
               [this](int thread) { ShrinkTheRest(judges_[thread]); });
    executor_->Dismiss();
    triager_.DropClaims();
    if (!Stop::Signalled()) triager_.ExplainBacklog(true);
  }

  // A group that waits fails the run. If nothing else does, it is worth finding out whether it has
  // to.
  void ShrinkWhatDecides() {
    const auto hangs_on_groups = [&] {
      const Gate gate = session_.db().With([&](Database& db) {
        return fuzzd::DecideGate(db, session_.context(), session_.target());
      });
      return gate.known.size() + gate.ignored.size() > 0 && !gate.failing.empty() &&
             std::ranges::none_of(gate.failing, &Finding::shrunk);
    };
    if (options_.only_new || Stop::Signalled() || session_.DecideGate().failing.empty()) return;
    Prolong(kTimeToDecide);
    session_.SignAgain(options_.jobs);
    RunThreads(options_.jobs, session_.stop(), [&](int thread) {
      while (hangs_on_groups()) {
        judges_[thread].Trim();
        const auto batch = triager_.Take(judges_[thread], kTimeForBatch, options_.jobs);
        if (!batch) return;
        triager_.Run(judges_[thread], *batch);
      }
    });
  }

  std::optional<ReachReport> FinishReach() {
    if (session_.reach() == nullptr) return std::nullopt;
    Prolong(options_.only_new ? kTimeToLocateInGate : kTimeToLocate);
    ReachReport report = session_.reach()->Finish();
    RunThreads(options_.jobs, session_.stop(), [this](int thread) {
      while (Locate(judges_[thread], !options_.budget)) {
      }
    });
    return report;
  }

  Gate DecideGate() {
    if (session_.context().reference) {
      Prolong(kTimeForReference);
      RunThreads(options_.jobs, session_.stop(), [this](int thread) {
        while (finder_.CompareSomeHits(judges_[thread])) judges_[thread].Trim();
      });
    } else {
      CompareWithEarlierPin();
    }
    Gate gate = session_.DecideGate();
    if (session_.context().reference) {
      // Nothing of this is kept, so a deadline could keep every run from passing.
      session_.stop().SetDeadline(kNever);
      ConsultReference(session_.db().alone(), session_.context(), finder_, judges_[0],
                       options_.only_new, gate);
    }
    return gate;
  }

 private:
  void Prolong(Seconds time) {
    session_.stop().SetDeadline(options_.budget ? After(time) : kNever);
  }

  void CompareWithEarlierPin() {
    Database& db = session_.db().alone();
    const std::optional<PinRecord> earlier = EarlierPin(db, session_.context());
    const auto has_novelty = [](const Finding& finding) { return finding.novelty.has_value(); };
    if (!earlier || std::ranges::all_of(OpenedOnPin(db, session_.context()), has_novelty)) return;
    Prolong(kTimeForEarlierPin);
    try {
      const auto target = RestorePin(session_.state(), *earlier, session_.context().args);
      Judges older(*target, session_.stop());
      finder_.CompareNewFindings(judges_[0], older);
      LocateRegressions(older, LatestBuildOf(db, *earlier));
    } catch (const Stopped&) {
      Log("not every new finding was replayed on pin {}; the next run goes on",
          earlier->pin.ShortHash());
    } catch (const StorageError&) {
      throw;
    } catch (const Error& error) {
      Log("warning: new findings cannot be replayed on pin {}: {}", earlier->pin.ShortHash(),
          error.what());
    }
  }

  void LocateRegressions(Judges& older, int64_t build) {
    Reach* reach = session_.reach();
    std::vector<Finding> findings = OpenedOnPin(session_.db().alone(), session_.context());
    std::erase_if(findings, [&](const Finding& one) {
      return one.novelty != Novelty::kRegression || one.opened_run != session_.context().run;
    });
    if (reach == nullptr || findings.empty()) return;
    const auto changes = CodeChanges::Since(older.target(), build, session_.db(), reach->reader(),
                                            reach->code(), session_.stop());
    if (!changes) return;
    const OlderBuild before{older, *changes};
    for (const Finding& finding : findings) reach->locator().Locate(judges_[0], finding, &before);
  }

  bool Locate(Judges& judges, bool also_stale) {
    Reach* reach = session_.reach();
    return reach != nullptr && reach->locator().LocateNext(judges, reach->changes(), also_stale);
  }

  Seconds Left() const { return options_.budget ? Seconds(end_ - Clock::now()) : kUnlimited; }

  Seconds EndTime() const {
    const Seconds budget = options_.budget.value_or(Seconds());
    return std::clamp(kTimeForBatch, budget * kEndShare, budget * kMostEndShare);
  }

  bool Shrink(Judges& judges, bool all_threads_do) {
    judges.Trim();
    const std::optional<ShrinkBatch> batch = triager_.Take(
        judges, Left() / 2, all_threads_do ? std::optional(executor_->threads()) : std::nullopt);
    if (batch) executor_->Shrink(judges, *batch);
    return batch.has_value();
  }

  bool Sweep(Judges& judges) {
    // Short jobs at first, so that there is soon something to show.
    const Seconds longest = std::min(std::max(Left() / 8, (Left() - EndTime()) / 3),
                                     Seconds(0.5) + Since(options_.start));
    judges.Trim();
    if (options_.budget && !options_.only_new) sweeper_.SetTimePerGroup(triager_.TimePerGroup());
    sweeper_.SetOtherTime(triager_.time());
    sweeper_.Reward(triager_.TakeDiscoveries());
    const std::optional<Job> job = sweeper_.Take(judges, longest);
    if (job) executor_->Sweep(judges, *job);
    return job.has_value();
  }

  // Without a budget, shrinking waits for the sweep, so that its results do not depend on timing.
  void SweepAndShrink(Judges& judges) {
    const int percent = session_.settings().shrink_percent;
    const bool mixes = options_.budget && percent > 0;
    while (true) {
      executor_->AwaitRoom(judges);
      if (finder_.CompareSomeHits(judges)) continue;
      if (mixes && session_.reach() != nullptr &&
          Locate(judges, session_.reach()->HasTimeToSpare(sweeper_.TimeWorked())))
        continue;
      const bool ending = mixes && Left() < EndTime();
      const bool is_behind =
          mixes && !options_.only_new &&
          Left() - EndTime() <
              triager_.CountBacklog() * triager_.TimePerGroup() / executor_->threads();
      const bool is_due = mixes && !sweeper_.IsGoingOverFiles() &&
                          (is_behind || 100 * ShrinkingShare() < percent) &&
                          triager_.IsWorthStarting();
      if ((ending || is_due) && Shrink(judges, ending)) continue;
      // What a last job found could not be shrunk any more.
      if (ending && Left() < std::min(kGrace, EndTime() / 2)) return;
      if (Sweep(judges) || (mixes && Shrink(judges, true))) continue;
      if (!sweeper_.HasMore() && !executor_->IsBusy()) return;
      Stop::Sleep(kPause);  // Others are sweeping, or are shrinking what a lane waits for.
    }
  }

  void ShrinkTheRest(Judges& judges) {
    while (true) {
      executor_->AwaitRoom(judges);
      const bool may_get_more = executor_->IsBusy();
      if (finder_.CompareSomeHits(judges) || Shrink(judges, true)) continue;
      if (!may_get_more) return;
      Stop::Sleep(kPause);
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
        triager_.CountBacklog());
  }

  Session& session_;
  const RunOptions& options_;
  const Clock::time_point end_;
  Sweeper sweeper_;
  Triager triager_;
  RegressionFinder finder_;
  const std::unique_ptr<Executor> executor_;
  std::deque<Judges> judges_;
};

void CheckNotEmpty(const RunReport& report, bool swept_all, int64_t settled) {
  const SweepCounts& counts = report.counts;
  if (counts.probes > 0 || ((swept_all || settled > 0) && counts.earlier_probes + settled > 0))
    return;
  if (Stop::Signalled()) throw Stopped();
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
  const Clock::time_point end = at_share(1);

  StartRun(db, session.context(), options.jobs);
  RunReport report{session.context(), target.pin().hash, target.pin().version};
  report.oracles_off = target.spec().off;
  Schedule schedule(session, options, end);
  LoadCache(session.state(), target.cache());

  stop.SetDeadline(at_share(kRecheckShare));
  report.rechecked = session.Recheck(false, options.jobs);
  const bool rechecked_all = !stop.Requested();
  stop.SetDeadline(end);
  schedule.Run();
  session.context().varies_options = schedule.sweeper().VariesOptions();
  schedule.ShrinkWhatDecides();
  report.reach = schedule.FinishReach();

  const bool swept_all = schedule.sweeper().IsComplete();
  report.counts = schedule.sweeper().counts();
  report.unshrunk = schedule.triager().CountBacklog();
  report.shrinking_share = schedule.ShrinkingShare();
  report.complete =
      rechecked_all && swept_all && !schedule.sweeper().GoesOn() && report.unshrunk == 0;
  if (!report.complete) SaveCache(session.state(), target.cache());
  EndRun(db, session.context(), swept_all);
  report.workers = LoadWorkers(db, session.context().run.value_or(0));
  report.set_aside = LoadSetAside(db, session.context().build);
  if (report.counts.probes == 0 && !report.complete && report.set_aside.empty())
    schedule.executor().ExplainIdleness();
  if (report.set_aside.empty())
    CheckNotEmpty(report, swept_all && !schedule.sweeper().GoesOn(), schedule.triager().settled());

  ApplyTags(db, target.spec().name, session.settings().tags);
  report.gate = schedule.DecideGate();
  report.files_reached = CountVisited(db, session.context());
  report.interrupted = Stop::Signalled();
  report.time = Since(options.start);
  report.quarantine = QuarantineFolder(session.state());
  return report;
}

int64_t FinishShrinking(Session& session, int jobs, Backlogs which,
                        std::vector<Rechecked>* rechecked) {
  Triager triager(session, which);
  const ProgressTicker ticker([&] {
    return fmt::format("{}: {} to shrink", session.context().target, triager.CountBacklog());
  });
  while (true) {
    RunThreads(jobs, session.stop(), [&](int /*thread*/) {
      Judges judges(session.target(), session.stop());
      while (const std::optional<ShrinkBatch> batch = triager.Take(judges, kUnlimited, jobs)) {
        triager.Run(judges, *batch);
        judges.Trim();
      }
    });
    if (!triager.TakeMovedHits() || session.stop().Requested()) break;
    for (Rechecked& again : session.Recheck(false, jobs)) {
      if (rechecked == nullptr) continue;
      const auto first = std::ranges::find(*rechecked, again.finding.id,
                                           [](const Rechecked& one) { return one.finding.id; });
      if (first == rechecked->end()) continue;
      again.finding = first->finding;
      *first = std::move(again);
    }
  }
  if (Reach* reach = session.reach()) {
    RunThreads(jobs, session.stop(), [&](int /*thread*/) {
      Judges judges(session.target(), session.stop());
      while (reach->locator().LocateNext(judges, reach->changes(), which == Backlogs::kAll)) {
      }
    });
  }
  session.db().With(
      [&](Database& db) { ApplyTags(db, session.context().target, session.settings().tags); });
  return triager.CountBacklog();
}

}  // namespace fuzzd
