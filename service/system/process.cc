#include "service/system/process.h"

#include <absl/base/config.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <tuple>
#include <utility>
#include <vector>

#include "service/system/environment.h"

namespace fuzzd {
namespace {

constexpr int kTickMilliseconds = 50;
constexpr Seconds kMemoryCheckInterval(0.1);

struct Pipe {
  Descriptor read;
  Descriptor write;
};

Pipe MakePipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) FailWithErrno("make", "a pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor NonBlocking(Descriptor descriptor) {
  fcntl(descriptor.get(), F_SETFL, O_NONBLOCK);
  return descriptor;
}

std::vector<const char*> Pointers(const Strings& strings) {
  std::vector<const char*> pointers;
  for (const std::string& text : strings) pointers.push_back(text.c_str());
  return pointers;
}

#ifdef ABSL_HAVE_THREAD_SANITIZER
// It takes every clone for a fork. A failed exec is then status 127.
constexpr int kShareMemory = 0;
#else
constexpr int kShareMemory = CLONE_VM;
#endif

// What the child needs between clone and exec, where it shares our memory and may not allocate.
struct Launch {
  const char* program;
  const char* folder;
  std::vector<const char*> argv;
  std::vector<const char*> environment;
  std::array<int, 3> streams;
  rlim_t file_size;
  GuardedGroup* guarded;
  bool traced;
  int error = 0;
};

int BecomeChild(void* argument) {
  auto& launch = *static_cast<Launch*>(argument);
  setpgid(0, 0);
  launch.guarded->Set(getpid());
  for (int fd = 0; fd < 3; ++fd) dup2(launch.streams[fd], fd);
  close_range(3, ~0U, 0);  // Libraries open sockets that an exec would not close.
  const rlimit none{0, 0};
  const rlimit file_size{launch.file_size, launch.file_size};
  setrlimit(RLIMIT_CORE, &none);
  setrlimit(RLIMIT_FSIZE, &file_size);

  (void)std::signal(SIGPIPE, SIG_DFL);
  const bool ready = !launch.traced || ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0;
  if (ready && chdir(launch.folder) == 0) {
    execve(launch.program, const_cast<char**>(launch.argv.data()),
           const_cast<char**>(launch.environment.data()));
  }
  launch.error = errno;
  _exit(127);
}

// Polled, because an address-space limit breaks V8, Go and the sanitizers.
uint64_t ResidentBytes(pid_t pid) {
  const Path process = fmt::format("/proc/{}", pid);
  uint64_t size = 0;
  uint64_t pages = 0;
  std::ifstream(process / "statm") >> size >> pages;
  uint64_t bytes = pages * getpagesize();
  std::ifstream children(process / "task" / std::to_string(pid) / "children");
  for (pid_t child = 0; children >> child;) bytes += ResidentBytes(child);
  return bytes;
}

// Returns whether there may be more to read right now.
bool ReadSome(Descriptor& from, std::string& into) {
  if (!from.is_open()) return false;
  thread_local std::array<char, 1 << 16> buffer;
  const ssize_t got = read(from.get(), buffer.data(), buffer.size());
  if (got == 0) from = Descriptor();
  if (got > 0) into.append(buffer.data(), got);
  return got > 0;
}

}  // namespace

Exit Exit::OfStatus(int status) {
  return WIFSIGNALED(status) ? Exit{Reason::kSignalled, WTERMSIG(status)}
                             : Exit{Reason::kExited, WEXITSTATUS(status)};
}

std::string Exit::Describe() const {
  switch (reason) {
    case Reason::kExited:
      return fmt::format("exit status {}", code);
    case Reason::kSignalled: {
      const char* name = sigabbrev_np(code);
      return name == nullptr ? fmt::format("signal {}", code) : fmt::format("signal SIG{}", name);
    }
    case Reason::kTime:
      return "over the time limit";
    case Reason::kMemory:
      return "over the memory limit";
    case Reason::kOutput:
      return "over the output limit";
  }
  return {};
}

std::pair<pid_t, Descriptor> Spawn(const Invocation& invocation, const Path& folder,
                                   std::array<int, 3> streams, const Limits& limits,
                                   GuardedGroup& guarded, bool traced) {
  const Strings environment = ChildEnvironment(invocation.environment, invocation.passed);
  Launch launch{invocation.program.c_str(),
                folder.c_str(),
                Pointers(invocation.argv),
                Pointers(environment),
                streams,
                limits.output,
                &guarded,
                traced};
  launch.argv.push_back(nullptr);
  launch.environment.push_back(nullptr);
  alignas(16) thread_local std::array<char, 1 << 16> stack;
  int process = -1;
  const pid_t pid = clone(BecomeChild, stack.data() + stack.size(),
                          kShareMemory | CLONE_VFORK | CLONE_PIDFD | SIGCHLD, &launch, &process);
  if (pid < 0) FailWithErrno("start", invocation.program);
  Descriptor owned(process);
  if (launch.error != 0) {
    waitpid(pid, nullptr, 0);
    errno = launch.error;
    FailWithErrno(traced ? "trace" : "run", invocation.argv.front());
  }
  return {pid, std::move(owned)};
}

Child::Child(const Invocation& invocation, const Path& folder, const Limits& limits)
    : limits_(limits), next_memory_check_(After(kMemoryCheckInterval)) {
  Pipe in = MakePipe();
  Pipe out = MakePipe();
  Pipe err = MakePipe();
  std::tie(pid_, process_) = Spawn(
      invocation, folder, {in.read.get(), out.write.get(), err.write.get()}, limits, guarded_);
  in_ = NonBlocking(std::move(in.write));
  out_ = NonBlocking(std::move(out.read));
  err_ = NonBlocking(std::move(err.read));
}

Child::~Child() {
  if (pid_ > 0) End(std::nullopt);
}

// Waits for one tick at most. Returns whether the child has exited.
bool Child::Pump(std::string_view& input) {
  std::array<pollfd, 4> waits = {{{input.empty() ? -1 : in_.get(), POLLOUT},
                                  {out_.get(), POLLIN},
                                  {err_.get(), POLLIN},
                                  {process_.get(), POLLIN}}};
  poll(waits.data(), waits.size(), kTickMilliseconds);
  if (waits[0].revents != 0) {
    const ssize_t written = write(in_.get(), input.data(), input.size());
    if (written >= 0 || errno != EAGAIN) input.remove_prefix(written < 0 ? input.size() : written);
  }
  if (waits[1].revents != 0) ReadSome(out_, exit_.out);
  if (waits[2].revents != 0) ReadSome(err_, exit_.err);
  return waits[3].revents != 0;
}

std::optional<Exit::Reason> Child::BrokenLimit(Clock::time_point deadline) {
  if (std::max(exit_.out.size(), exit_.err.size()) > limits_.output) return Exit::Reason::kOutput;
  const Clock::time_point now = Clock::now();
  if (now >= deadline) return Exit::Reason::kTime;
  if (now < next_memory_check_) return std::nullopt;
  next_memory_check_ = After(kMemoryCheckInterval, now);
  if (ResidentBytes(pid_) > limits_.memory) return Exit::Reason::kMemory;
  return std::nullopt;
}

std::optional<Exit> Child::Exchange(std::string_view input, Seconds time, const Stop& stop,
                                    const std::function<bool(const std::string&)>& complete) {
  const Clock::time_point deadline = After(time);
  while (!complete || !complete(exit_.out)) {
    stop.Check();
    if (!complete && input.empty()) in_ = Descriptor();
    if (Pump(input)) return End(std::nullopt);
    if (const auto reason = BrokenLimit(deadline)) return End(reason);
  }
  return std::nullopt;
}

std::string Child::TakeOutput() {
  exit_.err.clear();
  return std::exchange(exit_.out, {});
}

Exit Child::End(std::optional<Exit::Reason> forced) {
  // Before the wait, while the number cannot yet belong to another process.
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  guarded_.Set(-1);
  int status = 0;
  rusage usage{};
  wait4(std::exchange(pid_, 0), &status, 0, &usage);
  for (const timeval& time : {usage.ru_utime, usage.ru_stime})
    exit_.cpu += std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
  while (exit_.out.size() <= limits_.output && ReadSome(out_, exit_.out)) {
  }
  while (exit_.err.size() <= limits_.output && ReadSome(err_, exit_.err)) {
  }
  const Exit ending = Exit::OfStatus(status);
  exit_.code = ending.code;
  exit_.reason = forced.value_or(ending.reason);
  return std::move(exit_);
}

Exit RunProcess(const Invocation& invocation, std::string_view input, const Limits& limits,
                const Stop& stop, const Path& folder) {
  if (folder.empty()) return RunProcess(invocation, input, limits, stop, Scratch().path());
  Child child(invocation, folder, limits);
  return child.Exchange(input, limits.time, stop, nullptr).value_or(Exit());
}

std::string ShellQuote(const Strings& argv) {
  Strings words;
  for (const std::string& word : argv) {
    const bool plain = !word.empty() && std::ranges::all_of(word, [](char c) {
      return IsWordByte(c) || HasText("-+=./:,@%", std::string_view(&c, 1));
    });
    words.push_back(plain ? word : "'" + ReplaceAll(word, "'", R"('\'')") + "'");
  }
  return Join(words, " ");
}

}  // namespace fuzzd
