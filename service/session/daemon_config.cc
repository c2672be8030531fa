#include "service/session/daemon_config.h"

#include "generators/base/error.h"
#include "service/system/fetch.h"

namespace fuzzd {
namespace {

FleetSettings ReadFleet(const Table& table, const Path& folder) {
  const auto file = [&](std::string_view key) {
    if (table.Has(key) && !table.Has("nats"))
      table.Reject(key, "it needs `nats`, the broker's URL");
    return table.Has(key) ? Absolute(table.RequiredString(key), folder).string() : "";
  };
  FleetSettings fleet{table.String("nats"), file("nats_auth"), file("nats_creds"),
                      file("nats_ca"),      file("nats_cert"), file("nats_key")};
  fleet.lease = table.Duration("lease", fleet.lease);
  if (table.Has("nats")) table.Within("nats", [&] { fleet.Check(); });
  return fleet;
}

}  // namespace

DaemonConfig DaemonConfig::Read(const Table& table, const Path& folder) {
  table.AllowOnly({"listen", "hosts", "token_file", "windows", "budget", "turn", "settle", "retry",
                   "jobs", "webhook", "keep_days", "min_free_mb", "nats", "nats_auth", "nats_creds",
                   "nats_ca", "nats_cert", "nats_key", "lease"});
  DaemonConfig config;
  config.listen = table.String("listen", config.listen);
  config.hosts = table.List("hosts");
  if (table.Has("token_file"))
    config.token_file = Absolute(table.RequiredString("token_file"), folder);
  if (const Strings windows = table.List("windows"); table.Has("windows"))
    config.windows = table.Within("windows", [&] { return Windows(windows); });
  if (table.Has("budget")) config.budget = table.Duration("budget", {});
  config.turn = table.Duration("turn", config.turn);
  config.settle = table.Duration("settle", config.settle);
  config.retry = table.Duration("retry", config.retry);
  config.jobs = static_cast<int>(table.Int("jobs", 0, 1, 1024));
  config.fleet = ReadFleet(table, folder);
  config.webhook = Trim(table.String("webhook"));
  if (table.Has("webhook") && !IsWebUrl(config.webhook))
    table.Reject("webhook", "expected a URL that starts with http:// or https://");
  config.keep_days = static_cast<int>(table.Int("keep_days", config.keep_days, 1, 36'500));
  config.min_free_mb = table.Int("min_free_mb", config.min_free_mb, 1, INT32_MAX);
  return config;
}

}  // namespace fuzzd
