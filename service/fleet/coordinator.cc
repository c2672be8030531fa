#include "service/fleet/coordinator.h"

#include <condition_variable>
#include <thread>

#include "generators/base/hash.h"
#include "service/fleet/board.h"
#include "service/fleet/depot.h"
#include "service/fleet/line.h"
#include "service/fleet/queue.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

constexpr int kCallThreads = 4;
constexpr Seconds kPoll(0.05);
constexpr Seconds kAnnouncementInterval(0.25);
constexpr Seconds kUpkeepInterval(0.5);
constexpr Seconds kDrainTime(3);
constexpr Seconds kQuietWithoutWorkers(10);

class Coordinator : public Crew {
 public:
  Coordinator(const FleetSettings& settings, const CoordinatedRun& run)
      : Crew(run.sweeper, run.triager, 0),
        run_(run),
        broker_(settings, "fuzzd coordinator"),
        depot_(run.variants, run.sweeper, run.triager.LanguagesOfBacklog(), run.stop),
        announcement_{
            Sha256(HostName() + std::filesystem::canonical(run.state).native()).substr(0, 16),
            NewId(),
            std::string(FleetVersion()),
            run.context.target,
            depot_.kit_hash(),
            settings.lease.count()},
        queue_(broker_, announcement_.coordinator, settings.lease),
        roster_(settings.lease),
        board_(roster_, settings.lease,
               [this](uint64_t ticket) { queue_.Push(MessageOf(announcement_.run, ticket)); }),
        hellos_(broker_.Subscribe(HelloSubject(announcement_.run))),
        switchboard_(broker_, CallsSubject(announcement_.run), [this](const FleetCall& call) {
          return std::visit([this](const auto& one) { return Encode(Answer(one)); }, call);
        }) {
    for (int i = 0; i < kCallThreads; ++i) Repeat({}, [this] { switchboard_.Serve(kPoll); });
    Repeat({}, [this] { AnswerHello(); });
    Repeat(kAnnouncementInterval, [this] { Announce(false); });
    Repeat(kUpkeepInterval, [this] { board_.Refill([this] { return queue_.Count(); }); });
    Repeat(kUpkeepInterval, [this] { LookAtWorkers(); });
  }

  ~Coordinator() override {
    EndThreads();
    Announce(true);
    broker_.Flush();
  }

  int threads() const override { return std::max(roster_.CountThreads(), 1); }
  void Sweep(Workbench& /*bench*/, const Job& job) override { board_.Add(job); }
  void Shrink(Workbench& /*bench*/, const ShrinkBatch& batch) override { board_.Add(batch); }
  bool IsBusy() const override { return !board_.IsEmpty(); }

  void AwaitRoom(Workbench& bench) override {
    while (true) {
      run_.stop.Check();
      while (RedoFailed(bench)) {
      }
      std::unique_lock lock(mutex_);
      if (failure_) std::rethrow_exception(failure_);
      if (board_.CountWaiting() < static_cast<size_t>(std::max(threads() / 2, 2))) return;
      started_.wait_for(lock, kPoll);
    }
  }

  void Dismiss() override {
    board_.Drain();
    for (const auto end = After(kDrainTime); board_.IsInHand() && Clock::now() < end;) {
      if (!Stop::Sleep(kPoll)) break;
    }
    EndThreads();
    if (failure_) std::rethrow_exception(failure_);
    run_.db.With([&](Database& db) { StoreWorkers(db, run_.context, roster_.Survey(true)); });
  }

 private:
  // What a step throws ends the run.
  void Repeat(Seconds interval, std::function<void()> step) {
    threads_.emplace_back([this, interval, step = std::move(step)](const std::stop_token& done) {
      std::condition_variable_any never;
      std::mutex own;
      try {
        for (std::unique_lock lock(own); !done.stop_requested();) {
          step();
          if (interval > Seconds()) never.wait_for(lock, done, interval, [] { return false; });
        }
      } catch (...) {
        const std::lock_guard lock(mutex_);
        if (!failure_) failure_ = std::current_exception();
      }
    });
  }

  void EndThreads() {
    for (std::jthread& thread : threads_) thread.request_stop();
    threads_.clear();
  }

  void Announce(bool is_over) const {
    RunNotice now = announcement_;
    now.threads = roster_.CountThreads();
    now.is_over = is_over;
    broker_.Publish(kRunsSubject, now.ToJson());
  }

  void AnswerHello() {
    const std::optional<Letter> letter = hellos_.Next(kPoll);
    if (const auto hello = letter ? Hello::FromJson(letter->body) : std::nullopt; hello && letter)
      broker_.Publish(letter->reply_to, roster_.Greet(*hello));
  }

  void LookAtWorkers() {
    broker_.CheckOpen();
    const std::vector<WorkerStatus> workers = roster_.Survey(false);
    run_.db.With([&](Database& db) { StoreWorkers(db, run_.context, workers); });
    if (roster_.CountThreads() > 0) {
      complain_at_ = After(kQuietWithoutWorkers);
    } else if (Clock::now() > complain_at_) {
      complain_at_ = kNever;
      Log("there is no worker; start one with `fuzzctl worker --nats {}`", broker_.address());
    }
  }

  // If it fails here too, the run ends as it would on one machine.
  bool RedoFailed(Workbench& bench) {
    std::unique_lock lock(mutex_);
    if (failed_.empty()) return false;
    const auto [report, task] = failed_.front();
    failed_.pop_front();
    lock.unlock();
    bench.Trim();
    if (const Job* job = std::get_if<Job>(task.get())) {
      Crew::Sweep(bench, *job);
    } else {
      for (const ShrinkBatch& one : triager().Unsettled(std::get<ShrinkBatch>(*task)))
        Crew::Shrink(bench, one);
    }
    Log("warning: a task failed on the worker {}, but not here: {}",
        roster_.NameOf(report.claim.worker), report.cause);
    roster_.NoteFault(report.claim.worker, report.cause);
    board_.Remove(report.claim.ticket);
    return true;
  }

  void DivideOrGiveUp(const Task& task, const Strings& lost) {
    const bool gives_up = lost.size() >= Board::kLossesToGiveUp;
    if (const Job* job = std::get_if<Job>(&task); job != nullptr && gives_up) {
      Log("warning: a chunk of the lane {} is set aside, as it has cost the workers {}",
          job->lane->kind().name, Join(lost, ", "));
      sweeper().SetAside(*job, lost);
    } else if (job != nullptr) {
      for (Job& one : job->Chunkwise()) board_.Add(std::move(one), lost);
    } else {
      for (ShrinkBatch& one : triager().Unsettled(std::get<ShrinkBatch>(task))) {
        if (gives_up) {
          Log("warning: the finding {} stays unshrunk, as it has cost the workers {}",
              one.entries[0].finding, Join(lost, ", "));
        } else {
          board_.Add(std::move(one), lost);
        }
      }
    }
  }

  // Null if the task is no longer open.
  template <typename Kind>
  std::shared_ptr<const Kind> Find(const Claim& claim) const {
    const std::shared_ptr<const Task> task = board_.Find(claim.ticket);
    if (!task) return nullptr;
    if (!std::holds_alternative<Kind>(*task)) Fail<NotFound>("the task is of another kind");
    return {task, &std::get<Kind>(*task)};
  }

  Grant Answer(const calls::Start& call) {
    using Kind = Board::Ruling::Kind;
    const auto [kind, task, lost] = board_.Start(call.claim);
    started_.notify_one();
    if (kind == Kind::kLater) return {Grant::Later()};
    if (kind == Kind::kTooCostly) {
      DivideOrGiveUp(*task, lost);
      board_.Remove(call.claim.ticket);
    }
    if (kind != Kind::kGranted) return {Grant::Finished()};
    if (const Job* job = std::get_if<Job>(task.get())) return {depot_.OrderFor(*job)};
    return {std::get<ShrinkBatch>(*task).order};
  }

  Strings Answer(const calls::GetTexts& call) const {
    Strings texts;
    for (const std::string& hash : call.hashes) texts.push_back(depot_.Text(hash));
    return texts;
  }

  std::string Answer(const calls::ReadFile& call) const {
    return depot_.PieceOfFile(call.hash, call.offset);
  }

  bool Answer(const calls::Swept& call) {
    const std::shared_ptr<const Job> job = Find<Job>(call.claim);
    if (job && call.results.size() != job->chunks.size())
      Fail<NotFound>("the results are not those of the task");
    if (!job || !board_.Close(call.claim.ticket)) return false;
    int64_t probes = 0;
    for (const ChunkResult& result : call.results) probes += result.probes;
    const std::string& worker = call.claim.worker;
    roster_.NoteSwept(worker, job->lane, job->work, call.time, std::ssize(job->chunks), probes);
    sweeper().Finish(*job, call.results, call.time, roster_.SpeedOf(worker), threads());
    CountSweeping(call.time);
    board_.Remove(call.claim.ticket);
    return true;
  }

  bool Answer(const calls::IsKnown& call) {
    const auto batch = Find<ShrinkBatch>(call.claim);
    return batch && triager().IsKnown(*batch, call.suspect, call.culprit);
  }

  bool Answer(const calls::Settle& call) {
    const auto batch = Find<ShrinkBatch>(call.claim);
    if (batch && triager().Settle(*batch, call.suspect, call.examined))
      roster_.NoteShrunk(call.claim.worker);
    return batch != nullptr;
  }

  bool Answer(const calls::Shrunk& call) {
    if (!Find<ShrinkBatch>(call.claim) || !board_.Close(call.claim.ticket)) return false;
    CountShrinking(call.time);
    board_.Remove(call.claim.ticket);
    return true;
  }

  bool Answer(const calls::Failed& call) {
    const std::shared_ptr<const Task> task = board_.Close(call.claim.ticket);
    const std::lock_guard lock(mutex_);
    if (task) failed_.emplace_back(call, task);
    return task != nullptr;
  }

  const CoordinatedRun run_;
  const Broker broker_;
  Depot depot_;
  const RunNotice announcement_;
  const TaskQueue queue_;
  Roster roster_;
  Board board_;
  const Mailbox hellos_;
  Switchboard switchboard_;
  Clock::time_point complain_at_ = After(kQuietWithoutWorkers);

  std::mutex mutex_;
  std::condition_variable started_;
  std::exception_ptr failure_;
  std::deque<std::pair<calls::Failed, std::shared_ptr<const Task>>> failed_;
  std::vector<std::jthread> threads_;
};

}  // namespace

std::unique_ptr<Crew> Coordinate(const FleetSettings& settings, const CoordinatedRun& run) {
  return std::make_unique<Coordinator>(settings, run);
}

}  // namespace fuzzd
