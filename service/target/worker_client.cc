#include "service/target/worker_client.h"

#include <absl/strings/numbers.h>

#include "generators/base/error.h"
#include "service/system/terminal.h"

namespace fuzzd {
namespace {

// High, because a just-in-time compiler needs thousands of requests to reach its speed.
constexpr int kRequestsPerProcess = 50'000;
constexpr Seconds kStartTime(60);
constexpr size_t kMaxHeaderBytes = 32;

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

std::string RequestOf(std::string_view word, std::string_view body) {
  return fmt::format("{} {}\n{}", word, body.size(), body);
}

std::string ZeroTerminated(const Strings& words) {
  std::string body;
  for (const std::string& word : words) body += word + '\0';
  return body;
}

}  // namespace

WorkerClient::WorkerClient(const Program& program, const Stop& stop,
                           std::unique_ptr<WorkerProcess> held)
    : program_(program),
      stop_(stop),
      invocation_(program.worker.value_or(Invocation())),
      worker_(std::move(held)) {
  Strings& argv = invocation_.argv;
  const auto mark = std::ranges::find(argv, kRequestPlaceholder);
  if (mark != argv.end()) args_.assign(mark + 1, argv.end());
  argv.erase(mark, argv.end());
}

std::string WorkerClient::Exchange(const std::string& request) {
  Child& child = *worker_->child;
  if (const std::optional<Exit> exit = child.Exchange(request, kStartTime, stop_, HoldsFrame)) {
    Fail("the worker {} ({}): {}", request.empty() ? "did not start" : "ended", exit->Describe(),
         FirstLine(WithoutTerminalCodes(exit->err)));
  }
  return child.TakeOutput();
}

void WorkerClient::Start() {
  const std::shared_ptr<const Strings> files =
      program_.may_count ? program_.workers->counted_files() : nullptr;
  Invocation invocation = invocation_;
  if (files) invocation.environment.emplace_back("FUZZD_COVERAGE=1");
  worker_ = std::make_unique<WorkerProcess>();
  worker_->argv = invocation.argv;
  worker_->child = std::make_unique<Child>(invocation, worker_->scratch.path(), program_.limits);
  const std::string greeting = Exchange("");
  if (files && greeting == RequestOf("ready", "coverage")) {
    worker_->counts = Exchange(RequestOf("files", ZeroTerminated(*files))).starts_with("ok ");
  } else if (greeting != RequestOf("ready", "")) {
    Fail("the worker said '{}' in place of 'ready 0'", OneLine(greeting, 60));
  }
}

WorkerProcess& WorkerClient::worker() {
  if (worker_) return *worker_;
  worker_ = program_.workers->Take(invocation_.argv);
  if (!worker_ || worker_->requests >= kRequestsPerProcess) Start();
  return *worker_;
}

void WorkerClient::Release() {
  if (worker_) program_.workers->GiveBack(std::move(worker_));
}

std::string WorkerClient::Ask(std::string_view word, std::string_view body) {
  worker();
  const std::string reply = Exchange(RequestOf(word, body));
  const Frame frame = ParseFrame(reply).value_or(Frame());
  if (frame.word == "ok") return std::string(frame.body);
  if (frame.word == "error") Release();
  Fail("the worker refuses {}: {}", word == "args" ? "its arguments" : fmt::format("`{}`", word),
       OneLine(frame.body, 200));
}

void WorkerClient::Configure() {
  if (worker().args == args_) return;
  Ask("args", ZeroTerminated(args_));
  worker_->args = args_;
}

Outcome WorkerClient::Format(std::string_view word, std::string_view input, Seconds time) {
  Configure();
  ++worker_->requests;
  worker_->has_counts = worker_->counts;
  std::optional<Exit> exit =
      worker_->child->Exchange(RequestOf(word, input), TimeFor(input, time), stop_, HoldsFrame);
  const std::string reply = worker_->child->TakeOutput();
  const Frame frame = ParseFrame(reply).value_or(Frame());
  if (frame.word == "ok") return {.output = std::string(frame.body)};
  if (frame.word == "error" || frame.word == "crash") {
    std::string message = WithoutTerminalCodes(frame.body);
    const bool crash = frame.word == "crash" || LooksLikeCrash(message, program_.errors);
    return {.kind = crash ? Outcome::Kind::kCrashed : Outcome::Kind::kRejected,
            .message = std::move(message),
            .ending = "an error from the worker"};
  }
  worker_.reset();
  if (exit && exit->reason == Exit::Reason::kTime) return Outcome::Of(std::move(*exit), {});
  return {.kind = Outcome::Kind::kCrashed,
          .message = WithoutTerminalCodes(exit ? exit->err : reply),
          .ending = "the worker's end",
          .orderly = false};
}

}  // namespace fuzzd
