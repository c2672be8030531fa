#include <unistd.h>

#include <thread>

#include "service/http/server.h"
#include "service/main/entry.h"
#include "service/session/token.h"

namespace fuzzd {
namespace {

constexpr Seconds kTimeToStop(4);

struct Flags {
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

void RunDaemon(const Flags& flags) {
  Daemon::CatchHangUp();
  BoundTimeToStop();
  Service service{flags.state, Config::Load(flags.config.empty() ? "fuzzd.toml" : flags.config,
                                            flags.once || !flags.config.empty())};
  if (!flags.listen.empty()) service.config.daemon.listen = flags.listen;
  if (flags.once) {
    if (service.config.targets.empty())
      Fail("{} has no target to sweep", service.config.file.string());
    service.config.sweep.allows_endless = service.config.daemon.budget.has_value();
    TakeToken({});  // Keeps it from the targets.
    Daemon(service.state, service.config, true).RunOnce();
    return;
  }
  std::optional<Daemon> daemon;
  if (!flags.no_sweep && IsFile(service.config.file))
    service.daemon = &daemon.emplace(service.state, service.config, false);
  Serve(service, [&] {
    if (daemon) daemon->Start();
  });
}

}  // namespace
}  // namespace fuzzd

// NOLINTNEXTLINE(bugprone-exception-escape): only if a flag is declared twice.
int main(int argc, char** argv) {
  CLI::App app("Sweeps the targets of a config, and serves the findings over HTTP.", "fuzzd");
  fuzzd::Flags flags;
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
