#include "service/session/daemon_config.h"

#include "generators/base/error.h"
#include "service/system/fetch.h"

namespace fuzzd {

DaemonConfig DaemonConfig::Read(const Table& table, const Path& folder) {
  table.AllowOnly({"listen", "hosts", "token_file", "windows", "budget", "turn", "settle", "retry",
                   "jobs", "webhook", "keep_days", "min_free_mb"});
  DaemonConfig config;
  config.listen = table.String("listen", config.listen);
  config.hosts = table.List("hosts");
  if (table.Has("token_file"))
    config.token_file = Absolute(table.RequiredString("token_file"), folder);
  if (const Strings windows = table.List("windows"); table.Has("windows")) {
    try {
      config.windows = Windows(windows);
    } catch (const Error& error) {
      table.Reject("windows", error.what());
    }
  }
  if (table.Has("budget")) config.budget = table.Duration("budget", {});
  config.turn = table.Duration("turn", config.turn);
  config.settle = table.Duration("settle", config.settle);
  config.retry = table.Duration("retry", config.retry);
  config.jobs = static_cast<int>(table.Int("jobs", 0, 1, 1024));
  config.webhook = Trim(table.String("webhook"));
  if (table.Has("webhook") && !IsWebUrl(config.webhook))
    table.Reject("webhook", "expected a URL that starts with http:// or https://");
  config.keep_days = static_cast<int>(table.Int("keep_days", config.keep_days, 1, 36'500));
  config.min_free_mb = table.Int("min_free_mb", config.min_free_mb, 1, INT32_MAX);
  return config;
}

}  // namespace fuzzd
