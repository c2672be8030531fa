#include "service/system/tracer.h"

#include <absl/cleanup/cleanup.h>
#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <csignal>
#include <fstream>
#include <future>
#include <optional>
#include <span>
#include <tuple>

namespace fuzzd {
namespace {

namespace fs = std::filesystem;

constexpr int kOptions = PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEEXEC | PTRACE_O_TRACEFORK |
                         PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_EXITKILL;
constexpr int kSyscallStop = SIGTRAP | 0x80;

// Empty if the process has gone.
Path LinkOf(pid_t pid, const std::string& name) {
  std::error_code gone;
  return fs::read_symlink(fmt::format("/proc/{}/{}", pid, name), gone);
}

Strings ArgumentsOf(pid_t pid) {
  std::ifstream file(fmt::format("/proc/{}/cmdline", pid));
  Strings argv;
  for (std::string word; std::getline(file, word, '\0');) argv.push_back(word);
  return argv;
}

// Without dots, so a name that passes through a link may no longer lead to the same file.
Path PathAt(pid_t pid, uint64_t address) {
  std::array<char, PATH_MAX + 1> bytes{};
  const iovec ours{bytes.data(), PATH_MAX};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is an address in another process.
  const iovec theirs{reinterpret_cast<void*>(address), PATH_MAX};
  process_vm_readv(pid, &ours, 1, &theirs, 1, 0);
  return (LinkOf(pid, "cwd") / bytes.data()).lexically_normal();
}

class Tracer {
 public:
  explicit Tracer(const Path& input) : input_(fs::canonical(input)) {}

  // Returns when the first process ends. The others are killed when this thread does.
  Trace Follow(pid_t first) && {
    int status = 0;
    waitpid(first, &status, __WALL);
    ptrace(PTRACE_SETOPTIONS, first, nullptr, kOptions);
    NoteExecution(first);
    ptrace(PTRACE_SYSCALL, first, nullptr, 0);
    for (pid_t pid = 0; (pid = waitpid(-1, &status, __WALL | __WNOTHREAD)) > 0;) {
      if (WIFSTOPPED(status)) {
        ptrace(PTRACE_SYSCALL, pid, nullptr, NoteStop(pid, status));
      } else if (pid == first) {
        break;
      }
    }
    trace_.to_reader = HistoryOf(reader_);
    return std::move(trace_);
  }

 private:
  struct Task {
    pid_t parent = 0;
    size_t inherited = 0;  // How many of the parent's executions came before it.
    std::vector<Execution> executions;
    std::optional<int> open_flags;  // Set while it is opening a file.
    Path named;                     // What it is opening or executing.
  };

  // Returns the signal to pass on.
  int NoteStop(pid_t pid, int status) {
    const int signal = WSTOPSIG(status);
    const int event = status >> 16;
    if (signal == kSyscallStop) {
      NoteSyscall(pid);
    } else if (event == PTRACE_EVENT_EXEC) {
      NoteExecution(pid);
    } else if (uint64_t child = 0; event != 0) {
      ptrace(PTRACE_GETEVENTMSG, pid, nullptr, &child);
      Task& task = tasks_[static_cast<pid_t>(child)];
      task.parent = pid;
      task.inherited = tasks_[pid].executions.size();
    } else if (signal != SIGSTOP) {  // Each new process starts with one.
      return signal;
    }
    return 0;
  }

  void NoteSyscall(pid_t pid) {
    __ptrace_syscall_info call{};
    ptrace(PTRACE_GET_SYSCALL_INFO, pid, sizeof(call), &call);
    Task& task = tasks_[pid];
    if (call.op == PTRACE_SYSCALL_INFO_EXIT) {
      const std::optional<int> flags = std::exchange(task.open_flags, std::nullopt);
      if (flags && call.exit.is_error == 0)
        NoteFile(pid, LinkOf(pid, fmt::format("fd/{}", call.exit.rval)), *flags);
      return;
    }
    const auto& args = call.entry.args;
    switch (call.entry.nr) {
#ifdef SYS_open
      case SYS_open:
        task.named = PathAt(pid, args[0]);
        task.open_flags = args[1];
        break;
#endif
      case SYS_openat:
      case SYS_openat2:
        task.named = PathAt(pid, args[1]);
        task.open_flags = call.entry.nr == SYS_openat ? args[2] : O_RDONLY;
        break;
      case SYS_execve:
        task.named = PathAt(pid, args[0]);
        break;
      case SYS_read:
      case SYS_readv:
      case SYS_pread64:
      case SYS_splice:
      case SYS_copy_file_range:
        if (reader_ == 0 && args[0] == STDIN_FILENO && LinkOf(pid, "fd/0") == input_) reader_ = pid;
        break;
      default:
        break;
    }
  }

  void NoteFile(pid_t pid, const Path& file, int flags) {
    if (file == input_ && reader_ == 0) reader_ = pid;
    if (!IsFile(file)) return;
    if ((flags & O_ACCMODE) != O_RDONLY) {
      trace_.written.insert(file);
      return;
    }
    std::error_code absent;
    const Path& name = tasks_[pid].named;
    trace_.read.try_emplace(file, fs::canonical(name, absent) == file ? name : file);
  }

  void NoteExecution(pid_t pid) {
    Execution execution{LinkOf(pid, "exe"), ArgumentsOf(pid)};
    NoteFile(pid, execution.program, O_RDONLY);
    // A script may name itself from where it was started.
    const Path& called = tasks_[pid].named;
    for (std::string& word : execution.argv) {
      if (HasText(word, "/") && (LinkOf(pid, "cwd") / word).lexically_normal() == called)
        word = called;
    }
    tasks_[pid].executions.push_back(std::move(execution));
  }

  std::vector<Execution> HistoryOf(pid_t pid) {
    std::vector<Execution> history;
    // A number that was used twice could make a ring.
    for (size_t count = SIZE_MAX, left = tasks_.size(); pid != 0 && left > 0; --left) {
      const Task& task = tasks_[pid];
      const auto own = std::span(task.executions).first(std::min(count, task.executions.size()));
      history.insert(history.begin(), own.begin(), own.end());
      count = task.inherited;
      pid = task.parent;
    }
    return history;
  }

  const Path input_;
  Trace trace_;
  std::map<pid_t, Task> tasks_;
  pid_t reader_ = 0;
};

}  // namespace

Trace TraceProcess(const Invocation& invocation, const Path& input, const Limits& limits,
                   const Stop& stop, const Path& folder) {
  const Descriptor in(open(input.c_str(), O_RDONLY | O_CLOEXEC));
  const Descriptor out(open("/dev/null", O_WRONLY | O_CLOEXEC));
  if (!in.is_open() || !out.is_open()) FailWithErrno("open", input);
  GuardedGroup guarded;
  Descriptor process;
  std::atomic<bool> started = false;
  // A thread of its own waits only for the processes that it traces.
  std::future<Trace> trace = std::async(std::launch::async, [&] {
    pid_t pid = 0;
    std::tie(pid, process) =
        Spawn(invocation, folder, {in.get(), out.get(), out.get()}, limits, guarded, true);
    started = true;
    const absl::Cleanup release = [&] { guarded.Set(-1); };
    return Tracer(input).Follow(pid);
  });
  const Clock::time_point deadline = After(limits.time);
  while (trace.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
    if (started && (stop.Requested() || Clock::now() > deadline))
      syscall(SYS_pidfd_send_signal, process.get(), SIGKILL, nullptr, 0);
  }
  stop.Check();
  return trace.get();
}

}  // namespace fuzzd
