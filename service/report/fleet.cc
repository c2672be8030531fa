#include "service/report/fleet.h"

#include "generators/base/error.h"
#include "service/report/text.h"

namespace fuzzd {

Json FleetJson(std::span<const WorkerStatus> workers, std::span<const SetAsideChunk> set_aside) {
  Json json = {{"workers", Json::array()}, {"set_aside", Json::array()}};
  for (const WorkerStatus& one : workers) {
    json["workers"].push_back({{"name", one.name},
                               {"version", one.version},
                               {"threads", one.threads},
                               {"state", NameOf(one.state)},
                               {"reason", UnlessEmpty(one.reason)},
                               {"probes", one.probes},
                               {"chunks", one.chunks},
                               {"shrunk", one.shrunk},
                               {"probes_per_second", one.probes_per_second},
                               {"busy", one.busy},
                               {"seen_at", one.seen_at}});
  }
  for (const SetAsideChunk& one : set_aside) {
    json["set_aside"].push_back({{"lane", one.lane},
                                 {"language", one.language},
                                 {"path", OrNull(one.path)},
                                 {"first", one.begin},
                                 {"last", one.end - 1},
                                 {"workers", one.workers}});
  }
  return json;
}

std::string WorkersTable(std::span<const WorkerStatus> workers) {
  if (workers.empty()) return "";
  std::vector<Strings> rows = {
      {"WORKER", "THREADS", "PROBES", "PER SECOND", "BUSY", "SHRUNK", "STATE"}};
  for (const WorkerStatus& one : workers) {
    rows.push_back(
        {one.name, std::to_string(one.threads), std::to_string(one.probes),
         fmt::format("{:.0f}", one.probes_per_second), fmt::format("{:.0f}%", 100 * one.busy),
         std::to_string(one.shrunk),
         fmt::format("{}{}{}", NameOf(one.state), one.reason.empty() ? "" : ": ", one.reason)});
  }
  return TextTable(rows);
}

Strings SetAsideLines(std::span<const SetAsideChunk> set_aside) {
  Strings lines;
  for (const SetAsideChunk& one : set_aside) {
    lines.push_back(fmt::format(
        "Not swept, but set aside: probes {} to {} of the lane {} in {}, which cost the workers {}",
        one.begin, one.end - 1, one.lane, one.path.value_or(one.language),
        Join(one.workers, ", ")));
  }
  return lines;
}

}  // namespace fuzzd
