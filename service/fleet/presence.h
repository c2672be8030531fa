// How coordinators and workers find and size up each other. These messages are JSON, and every
// release must read them, so that it can say why it does not fit.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/base/duration.h"

namespace fuzzd {

// Two programs work together only if theirs are the same.
std::string_view FleetVersion();
// Never the same twice.
std::string NewId();
std::string HostName();

inline constexpr const char* kRunsSubject = "fuzzd.runs";
inline std::string CallsSubject(const std::string& run) { return "fuzzd.calls." + run; }
// Apart from the calls, so that a busy coordinator still sees who is alive.
inline std::string HelloSubject(const std::string& run) { return CallsSubject(run) + "-hello"; }

// From a coordinator to all, again and again.
struct RunNotice {
  std::string coordinator;  // The same for every run in one state folder.
  std::string run;
  std::string version;
  std::string target;
  std::string kit;  // Its hash.
  double lease = 0;
  int64_t threads = 0;
  bool is_over = false;

  std::string ToJson() const;
  static std::optional<RunNotice> FromJson(std::string_view text);
};

// From a worker to its coordinator, again and again. The reply is why it is refused, or empty.
struct Hello {
  std::string worker;  // An id.
  std::string name;
  std::string version;
  int64_t threads = 0;
  std::string objection;  // Why it cannot do this run's work.
  bool is_ready = false;
  bool is_leaving = false;
  double busy_seconds = 0;  // In this run, over all threads.
  std::vector<uint64_t> tickets;

  std::string ToJson() const;
  static std::optional<Hello> FromJson(std::string_view text);
};

// Of hellos, and of renewals.
inline Seconds HeartbeatOf(Seconds lease) { return std::min(lease / 5, Seconds(1)); }

}  // namespace fuzzd
