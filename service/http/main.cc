#include <unistd.h>

#include <thread>

#include "service/config/token.h"
#include "service/http/server.h"
#include "service/system/program.h"

namespace fuzzd {
namespace {

constexpr Seconds kTimeToStop(4);

struct DaemonFlags {
  std::string state = ".fuzzd";
  std::string config;
  std::string listen;
  bool no_sweep = false;
  bool once = false;
};

// A slow client or a long query must not hold the end up. All that is stored is whole at any
// moment, and the guardian clears the children away.
void BoundTimeToStop() {
  std::thread([] {
    while (Stop::Sleep(Seconds(60))) {
    }
    std::this_thread::sleep_for(kTimeToStop);
    _exit(0);
  }).detach();
}

void RunDaemon(const DaemonFlags& flags) {
  Daemon::CatchHangUp();
  BoundTimeToStop();
  Config config = Config::Load(flags.config.empty() ? "fuzzd.toml" : flags.config,
                               flags.once || !flags.config.empty());
  if (!flags.listen.empty()) config.daemon.listen = flags.listen;
  if (flags.once) {
    if (config.targets.empty()) Fail("{} has no target to sweep", config.file.string());
    config.sweep.allows_endless = config.daemon.budget.has_value();
    TakeToken({});  // Keeps it from the targets.
    Daemon(flags.state, config, true).RunOnce();
    return;
  }
  std::optional<Daemon> daemon;
  const auto first = std::make_shared<const Config>(config);
  Service service{flags.state, [&] { return daemon ? daemon->agenda().config() : first; }};
  if (!flags.no_sweep && IsFile(config.file))
    service.daemon = &daemon.emplace(flags.state, config, false);
  Serve(service, [&] {
    if (daemon) daemon->Start();
  });
}

}  // namespace
}  // namespace fuzzd

// NOLINTNEXTLINE(bugprone-exception-escape): only if a flag is declared twice.
int main(int argc, char** argv) {
  CLI::App app("Sweeps the targets of a config, and serves the findings over HTTP.", "fuzzd");
  fuzzd::DaemonFlags flags;
  app.add_option("--state", flags.state, "The state folder [.fuzzd]")->type_name("DIR");
  app.add_option("--config", flags.config, "The config file [fuzzd.toml]")->type_name("FILE");
  app.add_option("--listen", flags.listen, "The address; port 0 takes any [127.0.0.1:8471]")
      ->type_name("HOST:PORT");
  app.add_flag("--no-sweep", flags.no_sweep, "Only serve");
  app.add_flag("--once", flags.once, "Only sweep: each target to its end or its budget")
      ->excludes("--no-sweep");
  app.footer(
      "Examples:\n  fuzzd --config nightly.toml --state /var/lib/fuzzd\n  fuzzd --no-sweep "
      "--listen 127.0.0.1:9000");
  const auto no_values = [](const auto&...) { return fuzzd::Strings(); };
  return fuzzd::RunProgram(app, {argv + 1, argv + argc}, no_values, [&] {
    fuzzd::RunDaemon(flags);
    return 0;
  });
}
