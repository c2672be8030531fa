// Prometheus's text format.
#include <absl/strings/str_replace.h>

#include "service/report/listings.h"
#include "service/store/activity.h"

namespace fuzzd {
namespace {

class Metrics {
 public:
  using Labels = std::initializer_list<std::pair<std::string_view, std::string_view>>;

  void Begin(std::string_view name, std::string_view type, std::string_view help) {
    name_ = fmt::format("fuzzd_{}", name);
    text_ += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name_, help, type);
  }

  template <typename Number>
  void Add(Labels labels, Number value) {
    Strings pairs;
    for (const auto& [key, text] : labels) {
      pairs.push_back(fmt::format(
          "{}=\"{}\"", key,
          absl::StrReplaceAll(std::string(text), {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}})));
    }
    text_ +=
        fmt::format("{}{} {}\n", name_, pairs.empty() ? "" : "{" + Join(pairs, ",") + "}", value);
  }

  const std::string& text() const { return text_; }

 private:
  std::string name_;
  std::string text_;
};

void AddFleet(const std::vector<TargetStatus>& targets, Metrics& metrics) {
  metrics.Begin("workers", "gauge", "The workers of the target's last run.");
  for (const TargetStatus& one : targets) {
    for (const std::string& state : one.workers.empty() ? Strings() : AllNames<WorkerState>()) {
      metrics.Add({{"target", one.target}, {"state", state}},
                  std::ranges::count(one.workers, state, [](const WorkerStatus& worker) {
                    return NameOf(worker.state);
                  }));
    }
  }
  const auto add_each = [&](std::string_view name, std::string_view help, auto field) {
    metrics.Begin(name, "gauge", help);
    for (const TargetStatus& one : targets) {
      for (const WorkerStatus& worker : one.workers) {
        if (worker.state == WorkerState::kWorking)
          metrics.Add({{"target", one.target}, {"worker", worker.name}}, worker.*field);
      }
    }
  };
  add_each("worker_threads", "Its threads.", &WorkerStatus::threads);
  add_each("worker_probes_per_second", "Its recent rate.", &WorkerStatus::probes_per_second);
  add_each("worker_busy_ratio", "The recent share of its time that went into tasks.",
           &WorkerStatus::busy);
  metrics.Begin("set_aside_chunks", "gauge",
                "Chunks that kept killing workers, and are not swept.");
  for (const TargetStatus& one : targets)
    metrics.Add({{"target", one.target}}, one.set_aside.size());
}

}  // namespace

std::string MetricsText(Database& db, const DaemonStatus& daemon) {
  Metrics metrics;
  const std::vector<Totals> totals = LoadTotals(db);
  const std::vector<TargetStatus> targets = LoadStatus(db, daemon.health);
  metrics.Begin("probes_total", "counter", "Probes judged.");
  for (const Totals& one : totals) metrics.Add({{"target", one.target}}, one.probes);
  metrics.Begin("hits_total", "counter", "Probes that broke an oracle.");
  for (const Totals& one : totals) metrics.Add({{"target", one.target}}, one.hits);
  metrics.Begin("findings", "gauge", "Shrunk findings.");
  for (const Tally& one : LoadTallies(db))
    metrics.Add({{"target", one.target}, {"oracle", one.oracle}, {"state", one.state}},
                one.findings);
  metrics.Begin("unshrunk_findings", "gauge", "Groups of hits that wait to be shrunk.");
  for (const TargetStatus& one : targets) metrics.Add({{"target", one.target}}, one.unshrunk);
  metrics.Begin("lane_progress_ratio", "gauge", "The estimated share of the corpus that is swept.");
  for (const TargetStatus& one : targets) {
    for (const LaneStatus& lane : one.lanes) {
      metrics.Add({{"target", one.target},
                   {"lane", lane.name},
                   {"language", lane.language},
                   {"mode", lane.packed ? "packed" : "exact"}},
                  lane.progress);
    }
  }
  AddFleet(targets, metrics);
  metrics.Begin("target_state", "gauge", "1 for the state that the daemon has the target in.");
  for (const auto& [target, health] : daemon.health) {
    for (const std::string& phase : AllNames<Phase>())
      metrics.Add({{"target", target}, {"state", phase}}, phase == NameOf(health.phase) ? 1 : 0);
  }
  metrics.Begin("config_ok", "gauge", "0 if the last reload was refused.");
  metrics.Add({}, daemon.config_error.empty() ? 1 : 0);
  metrics.Begin("build_info", "gauge", "The version of fuzzd.");
  metrics.Add({{"version", FUZZD_VERSION}}, 1);
  return metrics.text();
}

}  // namespace fuzzd
