#include <absl/strings/numbers.h>

#include <optional>

#include "generators/base/error.h"
#include "service/system/log.h"
#include "service/system/terminal.h"
#include "service/target/driver.h"
#include "service/target/worker_pool.h"

namespace fuzzd {
namespace {

// High, because a just-in-time compiler needs thousands of requests to reach its speed.
constexpr int kRequestsPerProcess = 50'000;
constexpr Seconds kStartTime(60);
constexpr size_t kMaxHeaderBytes = 32;
constexpr int kEndsBeforeWarning = 3;

// "<word> <length>\n<bytes>"
struct Frame {
  std::string word;  // Empty if the bytes are not a frame.
  std::string_view body;
};

// Empty while more bytes are needed.
std::optional<Frame> ParseFrame(std::string_view bytes) {
  const size_t newline = bytes.find('\n');
  if (newline > kMaxHeaderBytes) {
    return bytes.size() > kMaxHeaderBytes ? std::optional(Frame()) : std::nullopt;
  }
  const Strings header = Split(bytes.substr(0, newline), ' ');
  const std::string_view body = bytes.substr(newline + 1);
  size_t length = 0;
  if (header.size() != 2 || !absl::SimpleAtoi(header[1], &length) || body.size() > length) {
    return Frame();
  }
  return body.size() == length ? std::optional(Frame{header[0], body}) : std::nullopt;
}

bool HoldsFrame(const std::string& bytes) { return ParseFrame(bytes).has_value(); }

class WorkerDriver : public Driver {
 public:
  WorkerDriver(const Program& program, const Stop& stop)
      : program_(program), stop_(stop), invocation_(program.worker.value_or(Invocation())) {
    Strings& argv = invocation_.argv;
    const auto mark = std::ranges::find(argv, kRequestPlaceholder);
    if (mark != argv.end()) args_.assign(mark + 1, argv.end());
    argv.erase(mark, argv.end());
  }

  std::vector<Outcome> Run(std::span<const std::string_view> inputs, Seconds time) override {
    // If anything is thrown, it ends here, as its next reply would answer the wrong request.
    std::unique_ptr<WorkerProcess> worker = program_.workers->Take(invocation_.argv);
    std::vector<Outcome> outcomes;
    for (const std::string_view input : inputs) {
      if (!worker || worker->requests == kRequestsPerProcess) worker = Start();
      SendArguments(worker);
      outcomes.push_back(Ask(worker, input, time));
    }
    if (worker) program_.workers->GiveBack(std::move(worker));
    return outcomes;
  }

 private:
  // The reply to a request that holds no source.
  std::string Prepare(Child& child, const std::string& request) const {
    if (const std::optional<Exit> exit = child.Exchange(request, kStartTime, stop_, HoldsFrame)) {
      Fail("the worker did not start ({}): {}", exit->Describe(),
           FirstLine(WithoutTerminalCodes(exit->err)));
    }
    return child.TakeOutput();
  }

  std::unique_ptr<WorkerProcess> Start() const {
    auto worker = std::make_unique<WorkerProcess>();
    worker->argv = invocation_.argv;
    worker->child = std::make_unique<Child>(invocation_, worker->scratch.path(), program_.limits);
    if (const std::string greeting = Prepare(*worker->child, ""); greeting != "ready 0\n")
      Fail("the worker said '{}' in place of 'ready 0'", OneLine(greeting, 60));
    return worker;
  }

  void SendArguments(std::unique_ptr<WorkerProcess>& worker) const {
    if (worker->args == args_) return;
    std::string body;
    for (const std::string& word : args_) body += word + '\0';
    const std::string reply =
        Prepare(*worker->child, fmt::format("args {}\n{}", body.size(), body));
    const Frame frame = ParseFrame(reply).value_or(Frame());
    if (frame.word == "ok") {
      worker->args = args_;
      return;
    }
    if (frame.word == "error") program_.workers->GiveBack(std::move(worker));
    Fail("the worker refuses its arguments: {}", OneLine(frame.body, 200));
  }

  // Resets a worker that is of no more use.
  Outcome Ask(std::unique_ptr<WorkerProcess>& worker, std::string_view input, Seconds time) {
    ++worker->requests;
    std::optional<Exit> exit = worker->child->Exchange(
        fmt::format("format {}\n{}", input.size(), input), TimeFor(input, time), stop_, HoldsFrame);
    const std::string reply = worker->child->TakeOutput();
    const Frame frame = ParseFrame(reply).value_or(Frame());
    if (frame.word == "ok") return {.output = std::string(frame.body)};
    if (frame.word == "error" || frame.word == "crash") {
      std::string message = WithoutTerminalCodes(frame.body);
      const bool crash = frame.word == "crash" || LooksLikeCrash(message, program_.errors);
      return {.kind = crash ? Outcome::Kind::kCrashed : Outcome::Kind::kRejected,
              .message = std::move(message),
              .ending = "an error from the worker"};
    }
    worker.reset();
    if (exit && exit->reason == Exit::Reason::kTime) return Outcome::Of(std::move(*exit), {});
    const std::string last_words = WithoutTerminalCodes(exit ? exit->err : reply);
    // The worker may have died of its age, so the real command line has the last word.
    if (program_.command) {
      Outcome outcome = RunAlone(program_, input, time, stop_);
      if (outcome.ok() && ++needless_ends_ == kEndsBeforeWarning) {
        Log("warning: the worker keeps ending on inputs that the command line formats: {}",
            OneLine(last_words, 200));
      }
      return outcome;
    }
    return {.kind = Outcome::Kind::kCrashed,
            .message = last_words,
            .ending = "the worker's end",
            .orderly = false};
  }

  const Program& program_;
  const Stop& stop_;
  Invocation invocation_;
  Strings args_;  // Sent in a request.
  int needless_ends_ = 0;
};

}  // namespace

std::unique_ptr<Driver> MakeWorkerDriver(const Program& program, const Stop& stop) {
  return std::make_unique<WorkerDriver>(program, stop);
}

}  // namespace fuzzd
