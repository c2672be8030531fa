#include "service/system/log.h"
#include "service/target/driver.h"
#include "service/target/worker_client.h"

namespace fuzzd {
namespace {

constexpr int kEndsBeforeWarning = 3;

class WorkerDriver : public Driver {
 public:
  WorkerDriver(const Program& program, const Stop& stop) : program_(program), stop_(stop) {}

  std::vector<Outcome> Run(std::span<const std::string_view> inputs, Seconds time) override {
    WorkerClient client(program_, stop_);
    std::vector<Outcome> outcomes;
    for (const std::string_view input : inputs) {
      Outcome& outcome = outcomes.emplace_back(client.Format("format", input, time));
      if (outcome.kind != Outcome::Kind::kCrashed || outcome.orderly || !program_.command) continue;
      // The worker may have died of its age, so the real command line has the last word.
      const std::string last_words = std::move(outcome.message);
      outcome = RunAlone(program_, input, time, stop_);
      if (outcome.ok() && ++needless_ends_ == kEndsBeforeWarning) {
        Log("warning: the worker keeps ending on inputs that the command line formats: {}",
            OneLine(last_words, 200));
      }
    }
    client.Release();
    return outcomes;
  }

 private:
  const Program& program_;
  const Stop& stop_;
  int needless_ends_ = 0;
};

}  // namespace

std::unique_ptr<Driver> MakeWorkerDriver(const Program& program, const Stop& stop) {
  return std::make_unique<WorkerDriver>(program, stop);
}

}  // namespace fuzzd
