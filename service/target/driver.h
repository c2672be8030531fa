// The ways to get results from a program. All give each input the outcome that it has alone.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <atomic>
#include "service/system/process.h"
#include "service/system/stop.h"
#include "service/target/command.h"
#include "service/target/outcome.h"
#include "service/target/spec.h"

namespace fuzzd {

// A Tool with its placeholders filled in.
struct Program {
  std::optional<Invocation> command;
  std::optional<Invocation> batch;
  std::optional<Invocation> worker;
  std::shared_ptr<WorkerPool> workers;
  std::optional<Invocation> traceback;  // Shows the stack of a crash that `command` keeps quiet.
  std::function<std::optional<std::string>(std::string_view)> function;
  bool in_place = false;             // Its command leaves the result in the file.
  bool may_count = false;            // Its workers count blocks, if their pool says so.
  bool reports_peak_memory = false;  // As libFuzzer does.
  std::string file_name;
  ErrorRules errors;
  Limits limits;  // Its time is that after which a small input counts as a hang.
  DriverKind driver = DriverKind::kProcess;
  bool forks = false;  // The process and batch drivers start it through the fork server.
  // The target's name and an input that it has formatted. No failure counts unless it still does.
  std::optional<std::pair<std::string, std::string>> sample;
  Seconds start_up{};  // How long the command took on a small input, if that was measured.
  Seconds launch{};    // The same, as the driver starts it.
  // Shared by its copies, so that each does not wait out the full limit to learn it.
  std::shared_ptr<std::atomic<bool>> has_hung = std::make_shared<std::atomic<bool>>();
};

// For a parser or an instrument, and for any program's first try.
inline constexpr Seconds kTrialTime(30);

// With the fastest driver that the tool has, and with no rules for its errors.
Program MakeProgram(const Tool& tool, const Placeholders& values, int64_t memory_mb);

// With its file's name for "{path}".
Invocation CommandOf(const Program& program);

// The time allowed for an input, given that for a small one.
Seconds TimeFor(std::string_view input, Seconds base);

class Driver {
 public:
  virtual ~Driver() = default;
  // `time` is the limit for one small input.
  virtual std::vector<Outcome> Run(std::span<const std::string_view> inputs, Seconds time) = 0;
  // Makes the next answers as independent of the earlier ones as is cheap.
  virtual void Refresh() {}
};

// The arguments must outlive the driver, which belongs to one thread at a time.
std::unique_ptr<Driver> MakeDriver(DriverKind kind, const Program& program, const Stop& stop);

// Many files per process, rewritten in place.
//
// When a batch fails, a file that is untouched may be formatted already, rejected, or never
// reached. So only what is certain is kept, and the rest is run again in smaller batches until the
// culprit runs alone.
std::unique_ptr<Driver> MakeBatchDriver(const Program& program, const Stop& stop);

// A long-lived process that speaks the protocol of docs/formatters.md. It is started again after a
// crash or a hang, and every so many requests. Throws if the worker cannot start.
std::unique_ptr<Driver> MakeWorkerDriver(const Program& program, const Stop& stop);

// One input through the real command line, in a fresh process.
Outcome RunAlone(const Program& program, std::string_view input, Seconds time, const Stop& stop);
// The same, but tried again after a crash, as a target may crash now and then.
Outcome RunSample(const Program& program, std::string_view sample, const Stop& stop);
// As RunAlone, with all that it printed.
Exit RunRaw(const Program& program, std::string_view input, Seconds time, const Stop& stop);

// Sets `forks` if that is faster, and gives `plain` for the sample as the command line did.
void TryForking(Program& program, std::string_view sample, const Outcome& plain, const Stop& stop);

// What starting on a file costs a formatter, in bytes of source.
inline constexpr double kBytesPerFormat = 500;

}  // namespace fuzzd
