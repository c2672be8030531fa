#include <unistd.h>

#include "service/cli/commands.h"
#include "service/fleet/worker.h"
#include "service/system/json.h"
#include "service/system/state_folder.h"

namespace fuzzd {

int WorkerCommand(const Request& request) {
  if (!request.target.command.empty()) Fail("a worker gets its target from the coordinator");
  const std::string name =
      request.name.empty() ? fmt::format("{}:{}", HostName(), getpid()) : request.name;
  ClaimStateFolder(request.state);
  const int64_t tasks =
      ServeRuns({request.Fleet(), name, Path(request.state) / "worker", request.Jobs()});
  if (request.json) Print(Dump({{"name", name}, {"tasks", tasks}}));
  return kExitPassed;
}

}  // namespace fuzzd
