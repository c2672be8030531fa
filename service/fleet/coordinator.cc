#include "service/fleet/coordinator.h"

#include <condition_variable>
#include <thread>

#include "generators/base/hash.h"
#include "service/fleet/blob_server.h"
#include "service/fleet/queue.h"
#include "service/fleet/rpc.h"
#include "service/fleet/task_table.h"
#include "service/system/log.h"
#include "service/system/threads.h"

namespace fuzzd {
namespace {

constexpr int kCallThreads = 4;
constexpr Seconds kPoll(0.05);
constexpr Seconds kAnnouncementInterval(0.25);
constexpr Seconds kUpkeepInterval(0.5);
constexpr Seconds kDrainTime(3);
constexpr Seconds kQuietWithoutWorkers(10);

class Coordinator : public Executor {
 public:
  Coordinator(const FleetSettings& settings, Session& session, Sweeper& sweeper, Triager& triager)
      : session_(session),
        sweeper_(sweeper),
        triager_(triager),
        broker_(settings, "fuzzd coordinator"),
        blobs_(session.target(), sweeper, triager.LanguagesOfBacklog(), session.stop()),
        announcement_{
            Sha256(HostName() + std::filesystem::canonical(session.state()).native()).substr(0, 16),
            NewId(),
            std::string(FleetVersion()),
            session.context().target,
            blobs_.setup_hash(),
            settings.lease.count()},
        queue_(broker_, announcement_.coordinator, settings.lease),
        workers_(settings.lease),
        tasks_(workers_, settings.lease,
               [this](uint64_t ticket) { queue_.Push(MessageOf(announcement_.run, ticket)); }),
        hellos_(broker_.Subscribe(HelloSubject(announcement_.run))),
        rpc_(broker_, CallsSubject(announcement_.run), [this](const FleetCall& call) {
          return std::visit([this](const auto& one) { return Encode(Answer(one)); }, call);
        }) {
    for (int i = 0; i < kCallThreads; ++i) Repeat({}, [this] { rpc_.Serve(kPoll); });
    Repeat({}, [this] { AnswerHello(); });
    Repeat(kAnnouncementInterval, [this] { Announce(false); });
    Repeat(kUpkeepInterval, [this] { tasks_.Refill([this] { return queue_.Count(); }); });
    Repeat(kUpkeepInterval, [this] { LookAtWorkers(); });
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): the JSON that it indexes is always an object.
  ~Coordinator() override {
    EndThreads();
    Announce(true);
    broker_.Flush();
  }

  int threads() const override { return std::max(workers_.CountThreads(), 1); }
  void Sweep(Judges& /*judges*/, const Job& job) override { tasks_.Add(job); }
  void Shrink(Judges& /*judges*/, const ShrinkBatch& batch) override { tasks_.Add(batch); }
  bool IsBusy() const override { return !tasks_.IsEmpty(); }

  void AwaitRoom(Judges& judges) override {
    while (true) {
      session_.stop().Check();
      while (RedoFailed(judges)) {
      }
      std::unique_lock lock(mutex_);
      if (failure_) std::rethrow_exception(failure_);
      if (tasks_.CountWaiting() < static_cast<size_t>(std::max(threads() / 2, 2))) return;
      started_.wait_for(lock, kPoll);
    }
  }

  void Dismiss() override {
    tasks_.Drain();
    for (const auto end = After(kDrainTime); tasks_.IsInHand() && Clock::now() < end;) {
      if (!Stop::Sleep(kPoll)) break;
    }
    EndThreads();
    if (failure_) std::rethrow_exception(failure_);
    session_.db().With(
        [&](Database& db) { StoreWorkers(db, session_.context(), workers_.Survey(true)); });
  }

  void ExplainIdleness() const override {
    Strings refusals;
    for (const WorkerStatus& worker : workers_.Survey(true)) {
      if (worker.state != WorkerState::kRefused) return;
      refusals.push_back(fmt::format("{}, as {}", worker.name, worker.reason));
    }
    if (refusals.empty())
      Fail<OutOfTime>("no worker joined the run; start one with `fuzzctl worker`");
    Fail("every worker was refused: {}", Join(refusals, "; "));
  }

 private:
  // What a step throws ends the run.
  void Repeat(Seconds interval, std::function<void()> step) {
    threads_.push_back(fuzzd::Repeat(interval, [this, step = std::move(step)] {
      try {
        step();
        return true;
      } catch (...) {
        const std::lock_guard lock(mutex_);
        if (!failure_) failure_ = std::current_exception();
        return false;
      }
    }));
  }

  void EndThreads() {
    for (std::jthread& thread : threads_) thread.request_stop();
    threads_.clear();
  }

  void Announce(bool is_over) const {
    RunNotice now = announcement_;
    now.threads = workers_.CountThreads();
    now.is_over = is_over;
    broker_.Publish(kRunsSubject, now.ToJson());
  }

  void AnswerHello() {
    const std::optional<BrokerMessage> message = hellos_.Next(kPoll);
    if (const auto hello = message ? Hello::FromJson(message->body) : std::nullopt;
        hello && message)
      broker_.Publish(message->reply_to, workers_.Greet(*hello));
  }

  void LookAtWorkers() {
    broker_.CheckOpen();
    const std::vector<WorkerStatus> workers = workers_.Survey(false);
    session_.db().With([&](Database& db) { StoreWorkers(db, session_.context(), workers); });
    if (workers_.CountThreads() > 0) {
      complain_at_ = After(kQuietWithoutWorkers);
    } else if (Clock::now() > complain_at_) {
      complain_at_ = kNever;
      Log("there is no worker; start one with `fuzzctl worker --nats {}`", broker_.address());
    }
  }

  // If it fails here too, the run ends as it would on one machine.
  bool RedoFailed(Judges& judges) {
    std::unique_lock lock(mutex_);
    if (failed_.empty()) return false;
    const auto [report, task] = failed_.front();
    failed_.pop_front();
    lock.unlock();
    judges.Trim();
    if (const Job* job = std::get_if<Job>(task.get())) {
      sweeper_.Run(judges, *job);
    } else {
      for (const ShrinkBatch& one : triager_.Unsettled(std::get<ShrinkBatch>(*task)))
        triager_.Run(judges, one);
    }
    Log("warning: a task failed on the worker {}, but not here: {}",
        workers_.NameOf(report.claim.worker), report.cause);
    workers_.NoteFault(report.claim.worker, report.cause);
    tasks_.Remove(report.claim.ticket);
    return true;
  }

  void DivideOrGiveUp(const Task& task, const Strings& lost) {
    const bool gives_up = lost.size() >= TaskTable::kLossesToGiveUp;
    if (const Job* job = std::get_if<Job>(&task); job != nullptr && gives_up) {
      Log("warning: a chunk of the lane {} is set aside, as it has cost the workers {}",
          job->queue->lane().name, Join(lost, ", "));
      sweeper_.SetAside(*job, lost);
    } else if (job != nullptr) {
      for (Job& one : job->Chunkwise()) tasks_.Add(std::move(one), lost);
    } else {
      for (ShrinkBatch& one : triager_.Unsettled(std::get<ShrinkBatch>(task))) {
        if (gives_up) {
          Log("warning: the finding {} stays unshrunk, as it has cost the workers {}",
              one.hits[0].finding, Join(lost, ", "));
        } else {
          tasks_.Add(std::move(one), lost);
        }
      }
    }
  }

  // Null if the task is no longer open.
  template <typename Wanted>
  std::shared_ptr<const Wanted> Find(const Claim& claim) const {
    const std::shared_ptr<const Task> task = tasks_.Find(claim.ticket);
    if (!task) return nullptr;
    if (!std::holds_alternative<Wanted>(*task)) Fail<NotFound>("the task is of another kind");
    return {task, &std::get<Wanted>(*task)};
  }

  Grant Answer(const calls::Start& call) {
    using Kind = TaskTable::Ruling::Kind;
    const auto [kind, task, lost] = tasks_.Start(call.claim);
    started_.notify_one();
    if (kind == Kind::kLater) return {Grant::Later()};
    if (kind == Kind::kTooCostly) {
      DivideOrGiveUp(*task, lost);
      tasks_.Remove(call.claim.ticket);
    }
    if (kind != Kind::kGranted) return {Grant::Finished()};
    if (const Job* job = std::get_if<Job>(task.get())) return {blobs_.OrderFor(*job)};
    return {ShrinkOrder(std::get<ShrinkBatch>(*task))};
  }

  Strings Answer(const calls::GetTexts& call) const {
    Strings texts;
    for (const std::string& hash : call.hashes) texts.push_back(blobs_.Text(hash));
    return texts;
  }

  std::string Answer(const calls::ReadFile& call) const {
    return blobs_.PieceOfFile(call.hash, call.offset);
  }

  bool Answer(const calls::Swept& call) {
    const std::shared_ptr<const Job> job = Find<Job>(call.claim);
    if (job && call.result.chunks.size() != job->chunks.size())
      Fail<NotFound>("the results are not those of the task");
    if (!job || !tasks_.Close(call.claim.ticket)) return false;
    int64_t probes = 0;
    for (const ChunkResult& result : call.result.chunks) probes += result.probes;
    const std::string& worker = call.claim.worker;
    workers_.NoteSwept(worker, job->queue, job->work, call.time, std::ssize(job->chunks), probes);
    sweeper_.Finish(*job, call.result, call.time, workers_.SpeedOf(worker), threads());
    tasks_.Remove(call.claim.ticket);
    return true;
  }

  bool Answer(const calls::IsKnown& call) {
    const auto batch = Find<ShrinkBatch>(call.claim);
    return batch && triager_.IsKnown(batch->hits.at(call.hit), call.reduced);
  }

  bool Answer(const calls::Settle& call) {
    const auto batch = Find<ShrinkBatch>(call.claim);
    if (batch && triager_.Settle(*batch, call.hit, call.reduced))
      workers_.NoteShrunk(call.claim.worker);
    return batch != nullptr;
  }

  bool Answer(const calls::Shrunk& call) {
    if (!Find<ShrinkBatch>(call.claim) || !tasks_.Close(call.claim.ticket)) return false;
    triager_.CountTime(call.time);
    tasks_.Remove(call.claim.ticket);
    return true;
  }

  bool Answer(const calls::Failed& call) {
    const std::shared_ptr<const Task> task = tasks_.Close(call.claim.ticket);
    const std::lock_guard lock(mutex_);
    if (task) failed_.emplace_back(call, task);
    return task != nullptr;
  }

  Session& session_;
  Sweeper& sweeper_;
  Triager& triager_;
  const Broker broker_;
  BlobServer blobs_;
  const RunNotice announcement_;
  const TaskQueue queue_;
  WorkerTable workers_;
  TaskTable tasks_;
  const Subscription hellos_;
  RpcServer rpc_;
  Clock::time_point complain_at_ = After(kQuietWithoutWorkers);

  std::mutex mutex_;
  std::condition_variable started_;
  std::exception_ptr failure_;
  std::deque<std::pair<calls::Failed, std::shared_ptr<const Task>>> failed_;
  std::vector<std::jthread> threads_;
};

}  // namespace

ExecutorFactory WorkersFor(const FleetSettings& settings, const Target& target) {
  // A libFuzzer binary's corpus is in the state folder.
  if (settings.url.empty() || target.spec().libfuzzer) return nullptr;
  return [settings](Session& session, Sweeper& sweeper, Triager& triager) {
    return std::make_unique<Coordinator>(settings, session, sweeper, triager);
  };
}

}  // namespace fuzzd
