#include "service/http/server.h"
#include "service/main/entry.h"
#include "service/session/config.h"

// NOLINTNEXTLINE(bugprone-exception-escape): only if a flag is declared twice.
int main(int argc, char** argv) {
  CLI::App app("Serves the findings of a state folder over HTTP.", "fuzzd");
  std::string state = ".fuzzd";
  std::string config;
  std::string address = "127.0.0.1:8471";
  app.add_option("--state", state, "The state folder")->capture_default_str();
  app.add_option("--config", config, "The config file [fuzzd.toml]");
  app.add_option("--listen", address, "A loopback HOST:PORT; port 0 takes any")
      ->capture_default_str();
  return fuzzd::RunProgram(app, {argv + 1, argv + argc}, [&] {
    fuzzd::Config::Load(config.empty() ? "fuzzd.toml" : config, !config.empty());
    fuzzd::Serve(state, address);
    return 0;
  });
}
