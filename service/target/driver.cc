#include "service/target/driver.h"

#include "generators/base/error.h"
#include "service/target/batch_driver.h"
#include "service/target/command.h"
#include "service/target/launcher.h"
#include "service/target/worker_driver.h"

namespace fuzzd {
namespace {

constexpr double kBytesPerTimeLimit = 50'000;
// Forking is used if it takes at most this share of a fresh start, and if that is not this quick.
constexpr double kForkShare = 0.7;
constexpr Seconds kQuickStart(0.003);

Invocation CommandOf(const Program& program) {
  if (!program.command) Fail("there is no command to run one input with");
  Invocation invocation = *program.command;
  for (std::string& word : invocation.argv)
    word = ReplaceAll(word, kPathPlaceholder, program.file_name);
  return invocation;
}

class ProcessDriver : public Driver {
 public:
  ProcessDriver(const Program& program, bool forks, const Stop& stop)
      : program_(program), launcher_(CommandOf(program), forks, stop) {}

  void Refresh() override { launcher_.Restart(); }

  Exit Launch(std::string_view input, Seconds time) {
    const Scratch scratch;
    if (HasText(Join(program_.command.value_or(Invocation()).argv, " "), kPathPlaceholder))
      WriteFile(scratch.path() / program_.file_name, input);
    Limits limits = program_.limits;
    limits.time = TimeFor(input, time);
    return launcher_.Run({}, input, limits, scratch.path());
  }

  Outcome RunOne(std::string_view input, Seconds time) {
    return Outcome::Of(Launch(input, time), program_.errors);
  }

  std::vector<Outcome> Run(std::span<const std::string_view> inputs, Seconds time) override {
    std::vector<Outcome> outcomes;
    for (const std::string_view input : inputs) outcomes.push_back(RunOne(input, time));
    return outcomes;
  }

 private:
  const Program& program_;
  Launcher launcher_;
};

}  // namespace

Seconds TimeFor(std::string_view input, Seconds base) {
  return base * (1 + static_cast<double>(input.size()) / kBytesPerTimeLimit);
}

std::unique_ptr<Driver> MakeDriver(DriverKind kind, const Program& program, const Stop& stop) {
  if (kind == DriverKind::kWorker) return MakeWorkerDriver(program, stop);
  if (kind == DriverKind::kBatch) return MakeBatchDriver(program, stop);
  return std::make_unique<ProcessDriver>(program, program.forks, stop);
}

Outcome RunAlone(const Program& program, std::string_view input, Seconds time, const Stop& stop) {
  return ProcessDriver(program, false, stop).RunOne(input, time);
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
