#include "service/target/driver.h"

#include "generators/base/error.h"
#include "service/target/arguments.h"
#include "service/target/command.h"
#include "service/target/launcher.h"
#include "service/target/worker_pool.h"

namespace fuzzd {
namespace {

constexpr int kTriesOfSample = 4;
constexpr double kBytesPerTimeLimit = 50'000;
// Forking is used if it takes at most this share of a fresh start, and if that is not this quick.
constexpr double kForkShare = 0.7;
constexpr Seconds kQuickStart(0.003);

// A short peak falls between two looks at a process's memory, ours or libFuzzer's.
uint64_t PeakBytes(const Exit& exit) {
  static const Regex kPeak(R"(stat::peak_rss_mb: +(\d{1,9}))");
  const Strings megabytes = kPeak.Captures(exit.err);
  return megabytes.empty() ? 0 : std::stoull(megabytes.back()) << 20;
}

class ProcessDriver : public Driver {
 public:
  ProcessDriver(const Program& program, bool forks, const Stop& stop)
      : program_(program), stop_(stop), launcher_(CommandOf(program), forks, stop) {}

  void Refresh() override { launcher_.Restart(); }

  Exit Launch(std::string_view input, Seconds time) {
    const Scratch scratch;
    const Path file = scratch.path() / program_.file_name;
    const bool takes_path =
        HasText(Join(program_.command.value_or(Invocation()).argv, " "), kPathPlaceholder);
    if (takes_path) WriteFile(file, input);
    Limits limits = program_.limits;
    limits.time = TimeFor(input, time);
    Exit exit = launcher_.Run({}, input, limits, scratch.path());
    const std::string left = takes_path && IsFile(file) ? ReadFile(file) : std::string(input);
    if (program_.in_place && exit.ok()) exit.out = left;
    rewrote_file_ = left != input && left != exit.out;
    return exit;
  }

  Outcome RunOne(std::string_view input, Seconds time) {
    Exit exit = Launch(input, time);
    if (program_.reports_peak_memory && exit.ok() && PeakBytes(exit) > program_.limits.memory)
      exit.reason = Exit::Reason::kMemory;
    Outcome outcome = Outcome::Of(std::move(exit), program_.errors);
    outcome.rewrote_file = rewrote_file_;
    const bool lacks_stack = outcome.kind == Outcome::Kind::kCrashed && outcome.orderly &&
                             !LooksLikeCrash(outcome.message, {}) &&
                             !program_.errors.self_check.Finds(outcome.message);
    if (program_.traceback && lacks_stack) {
      Limits limits = program_.limits;
      limits.time = TimeFor(input, 2 * limits.time);
      const Outcome traced = Outcome::Of(RunProcess(*program_.traceback, input, limits, stop_), {});
      if (traced.orderly && !traced.message.empty()) outcome.message = traced.message;
    }
    return outcome;
  }

  std::vector<Outcome> Run(std::span<const std::string_view> inputs, Seconds time) override {
    std::vector<Outcome> outcomes;
    for (const std::string_view input : inputs) outcomes.push_back(RunOne(input, time));
    return outcomes;
  }

 private:
  const Program& program_;
  const Stop& stop_;
  Launcher launcher_;
  bool rewrote_file_ = false;  // In the last launch.
};

class FunctionDriver : public Driver {
 public:
  explicit FunctionDriver(const Program& program) : program_(program) {}

  std::vector<Outcome> Run(std::span<const std::string_view> inputs, Seconds /*time*/) override {
    std::vector<Outcome> outcomes;
    for (const std::string_view input : inputs) {
      std::optional<std::string> output = program_.function(input);
      outcomes.push_back(output ? Outcome{.output = std::move(*output)}
                                : Outcome{.kind = Outcome::Kind::kRejected, .ending = "a refusal"});
    }
    return outcomes;
  }

 private:
  const Program& program_;
};

}  // namespace

Program MakeProgram(const Tool& tool, const Placeholders& values, int64_t memory_mb) {
  Program program{.command = Expand(tool.command, values),
                  .batch = Expand(tool.batch, values),
                  .worker = Expand(tool.worker, values),
                  .workers = values.workers ? values.workers : std::make_shared<WorkerPool>(),
                  .file_name = values.file,
                  .limits = {kTrialTime, static_cast<uint64_t>(memory_mb) << 20}};
  if (program.batch) program.driver = DriverKind::kBatch;
  if (program.worker) program.driver = DriverKind::kWorker;
  return program;
}

Invocation CommandOf(const Program& program) {
  if (!program.command) Fail("there is no command to run one input with");
  Invocation invocation = *program.command;
  invocation.argv = Filled(std::move(invocation.argv), kPathPlaceholder, program.file_name);
  return invocation;
}

Seconds TimeFor(std::string_view input, Seconds base) {
  return base * (1 + static_cast<double>(input.size()) / kBytesPerTimeLimit);
}

std::unique_ptr<Driver> MakeDriver(DriverKind kind, const Program& program, const Stop& stop) {
  if (program.function) return std::make_unique<FunctionDriver>(program);
  if (kind == DriverKind::kWorker) return MakeWorkerDriver(program, stop);
  if (kind == DriverKind::kBatch) return MakeBatchDriver(program, stop);
  return std::make_unique<ProcessDriver>(program, program.forks, stop);
}

Outcome RunAlone(const Program& program, std::string_view input, Seconds time, const Stop& stop) {
  return ProcessDriver(program, false, stop).RunOne(input, time);
}

Outcome RunSample(const Program& program, std::string_view sample, const Stop& stop) {
  for (int tries = 1;; ++tries) {
    Outcome outcome = RunAlone(program, sample, 2 * program.limits.time, stop);
    if (outcome.kind != Outcome::Kind::kCrashed || tries == kTriesOfSample) return outcome;
  }
}

Exit RunRaw(const Program& program, std::string_view input, Seconds time, const Stop& stop) {
  return ProcessDriver(program, false, stop).Launch(input, time);
}

void TryForking(Program& program, std::string_view sample, const Outcome& plain, const Stop& stop) {
  if (program.driver == DriverKind::kWorker || !plain.ok() || program.start_up < kQuickStart)
    return;
  const bool batches = program.driver == DriverKind::kBatch;
  if (!Launcher::CanFork(CommandOf(program), program.limits, stop) ||
      (batches && !Launcher::CanFork(program.batch.value_or(Invocation()), program.limits, stop)))
    return;
  Program forking = program;
  forking.forks = true;
  const auto agrees = [&](const Outcome& tried) {
    return tried.ok() && tried.output == plain.output;
  };
  ProcessDriver driver(forking, true, stop);
  for (int round = 0; round < 2; ++round) {  // The first also starts the server.
    const Clock::time_point start = Clock::now();
    if (!agrees(driver.RunOne(sample, program.limits.time))) return;
    forking.launch = Since(start);
  }
  if (forking.launch > kForkShare * program.start_up) return;
  const std::vector<std::string_view> twice = {sample, sample};
  if (batches && !agrees(MakeBatchDriver(forking, stop)->Run(twice, program.limits.time)[1]))
    return;
  program = std::move(forking);
}

}  // namespace fuzzd
