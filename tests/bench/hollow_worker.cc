// For tests/bench/fleet.py: a worker that answers each task at once with empty results, so that the
// coordinator and the broker are all that limits the rate. It ends with the run.
//   hollow_worker URL THREADS
#include "service/fleet/queue.h"
#include "service/fleet/rpc.h"
#include "service/fleet/task_table.h"
#include "service/system/log.h"
#include "service/system/threads.h"

namespace fuzzd {
namespace {

constexpr Seconds kWait(1);
// It makes the coordinator cut the smallest tasks that it can.
constexpr Seconds kClaimedTime(100);

void AnswerTasks(const Broker& broker, const RunNotice& run, const std::string& id,
                 const Stop& stop) {
  const RpcClient rpc(broker, CallsSubject(run.run), stop);
  TaskFeed feed(broker, run.coordinator);
  while (!stop.Requested()) {
    const std::optional<Lease> lease = feed.Next();
    if (!lease) continue;
    const Claim claim{id, TicketIn(lease->message(), run.run).value_or(0)};
    const Grant grant = rpc.Ask(calls::Start{claim});
    if (const auto* order = std::get_if<SweepOrder>(&grant.order)) {
      std::vector<ChunkResult> results;
      results.reserve(order->chunks.size());
      for (const ChunkOrder& chunk : order->chunks)
        results.push_back({.probes = static_cast<int64_t>(chunk.end - chunk.begin)});
      rpc.Ask(calls::Swept{claim, {results}, kClaimedTime});
    }
    lease->Acknowledge();
  }
}

void Serve(const std::string& url, int threads) {
  const Broker broker({url}, "hollow worker");
  const Subscription notices = broker.Subscribe(kRunsSubject);
  const auto listen = [&] {
    return RunNotice::FromJson(notices.Next(kWait).value_or(BrokerMessage()).body);
  };
  std::optional<RunNotice> first;
  while (!first) first = listen();
  const RunNotice run = *first;
  const Hello hello{NewId(), "hollow", std::string(FleetVersion()), threads, "", true};
  const auto greet = [&] { broker.Request(HelloSubject(run.run), hello.ToJson(), kWait); };
  greet();
  Stop stop;
  RunThreads(threads + 1, stop, [&](int thread) {
    if (thread > 0) return AnswerTasks(broker, run, hello.worker, stop);
    while (!listen().value_or(run).is_over) greet();
    stop.Request();
  });
}

}  // namespace
}  // namespace fuzzd

int main(int argc, char** argv) try {
  if (argc != 3) fuzzd::Fail("usage: hollow_worker URL THREADS");
  fuzzd::Serve(argv[1], std::stoi(argv[2]));
} catch (const std::exception& error) {
  fuzzd::LogLine(error.what());
  return 2;
}
