#include <unistd.h>

#include "service/cli/command_line.h"
#include "service/fleet/worker_session.h"
#include "service/system/json.h"
#include "service/system/state_folder.h"
#include "service/system/threads.h"

namespace fuzzd {
namespace {

struct WorkerRequest : Request {
  std::string name;
};

int WorkerCommand(const WorkerRequest& request) {
  if (!request.target.command.empty()) Fail("a worker gets its target from the coordinator");
  const std::string name =
      request.name.empty() ? fmt::format("{}:{}", HostName(), getpid()) : request.name;
  request.fleet.Check();
  ClaimStateFolder(request.state);
  LowerPriority();
  const int64_t tasks =
      ServeRuns({request.fleet, name, Path(request.state) / "worker", request.Jobs()});
  if (request.json) Print(Dump({{"name", name}, {"tasks", tasks}}));
  return kExitPassed;
}

}  // namespace

void AddWorkerCommand(CommandLine& line) {
  auto& r = line.NewRequest<WorkerRequest>();
  Flags worker = line.Add(r, "worker", WorkerCommand, "Sweep and shrink for runs on other machines",
                          {"--nats tls://broker.example.org --nats-auth worker.auth"});
  worker.Broker()->required();
  worker.Jobs();
  worker.Value("--name", r.name, "NAME", "What `status` calls it [HOST:PID]");
}

}  // namespace fuzzd
