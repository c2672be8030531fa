#include "service/target/driver.h"

#include "generators/base/error.h"
#include "service/target/batch_driver.h"
#include "service/target/command.h"
#include "service/target/worker_driver.h"

namespace fuzzd {
namespace {

constexpr double kBytesPerTimeLimit = 50'000;

class ProcessDriver : public Driver {
 public:
  ProcessDriver(const Program& program, const Stop& stop) : program_(program), stop_(stop) {}

  std::vector<Outcome> Run(std::span<const std::string_view> inputs, Seconds time) override {
    std::vector<Outcome> outcomes;
    for (const std::string_view input : inputs) {
      outcomes.push_back(RunAlone(program_, input, time, stop_));
    }
    return outcomes;
  }

 private:
  const Program& program_;
  const Stop& stop_;
};

}  // namespace

Seconds TimeFor(std::string_view input, Seconds base) {
  return base * (1 + static_cast<double>(input.size()) / kBytesPerTimeLimit);
}

std::unique_ptr<Driver> MakeDriver(DriverKind kind, const Program& program, const Stop& stop) {
  if (kind == DriverKind::kWorker) return MakeWorkerDriver(program, stop);
  if (kind == DriverKind::kBatch) return MakeBatchDriver(program, stop);
  return std::make_unique<ProcessDriver>(program, stop);
}

Outcome RunAlone(const Program& program, std::string_view input, Seconds time, const Stop& stop) {
  if (!program.command) Fail("there is no command to run one input with");
  const Scratch scratch;
  Invocation invocation = *program.command;
  for (std::string& word : invocation.argv) {
    if (!HasText(word, kPathPlaceholder)) continue;
    WriteFile(scratch.path() / program.file_name, input);
    word = ReplaceAll(word, kPathPlaceholder, program.file_name);
  }
  Limits limits = program.limits;
  limits.time = TimeFor(input, time);
  return Outcome::Of(RunProcess(invocation, input, limits, stop, scratch.path()), program.errors);
}

}  // namespace fuzzd
