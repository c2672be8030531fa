#include "service/cli/client.h"
#include "service/cli/command_line.h"

namespace fuzzd {
namespace {

struct ReachRequest : Request {
  std::string lcov;
};

int ReachCommand(const ReachRequest& request) {
  Client client(request);
  if (!request.lcov.empty())
    ReplaceFile(
        request.lcov,
        client.Get("/reach", "", {{"target", request.target.name}, {"format", "lcov"}}).body);
  client.Show("/reach", "", {{"target", request.target.name}});
  return kExitPassed;
}

}  // namespace

void AddReachCommand(CommandLine& line) {
  auto& r = line.NewRequest<ReachRequest>();
  Flags reach =
      line.Add(r, "reach", ReachCommand, "Show how much of the formatter's own code has run",
               {"--target NAME", "--lcov fuzzd.info"});
  reach.TargetName();
  reach.Value("--lcov", r.lcov, "FILE", "Also write it as an LCOV tracefile");
  line.AllowServer(reach, {"--target", "--lcov"});
}

}  // namespace fuzzd
