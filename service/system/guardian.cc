#include "service/system/guardian.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "generators/base/error.h"

namespace fuzzd {
namespace {

using Slots = std::array<std::atomic<pid_t>, 8192>;
constexpr pid_t kFree = 0;
constexpr pid_t kReserved = -1;

Path MakeScratchRoot() {
  // Batches rewrite thousands of small files a second, which a disk would have to flush.
  const bool in_memory = std::getenv("TMPDIR") == nullptr && access("/dev/shm", W_OK) == 0;
  const Path parent = in_memory ? "/dev/shm" : std::filesystem::temp_directory_path();
  std::string name = Absolute(parent / "fuzzd-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) FailWithErrno("make a scratch folder in", parent);
  return name;
}

class Guardian {
 public:
  static Guardian& Get() {
    static Guardian guardian;
    return guardian;
  }

  Guardian(const Guardian&) = delete;
  Guardian& operator=(const Guardian&) = delete;
  ~Guardian() {
    lifeline_ = Descriptor();
    waitpid(helper_, nullptr, 0);
  }

  Slots& slots() { return *slots_; }
  Path NewFolderName() { return root_ / std::to_string(folders_++); }

 private:
  Guardian()
      : root_(MakeScratchRoot()),
        slots_(static_cast<Slots*>(mmap(nullptr, sizeof(Slots), PROT_READ | PROT_WRITE,
                                        MAP_SHARED | MAP_ANONYMOUS, -1, 0))) {
    (void)std::signal(SIGPIPE, SIG_IGN);  // A child may close its input at any time.
    std::array<int, 2> ends{};
    if (slots_ == MAP_FAILED || pipe2(ends.data(), O_CLOEXEC) != 0) {
      FailWithErrno("start", "the guardian");
    }
    const Descriptor watched(ends[0]);
    lifeline_ = Descriptor(ends[1]);
    helper_ = fork();
    if (helper_ < 0) FailWithErrno("start", "the guardian");
    if (helper_ == 0) Watch(watched.get());
  }

  // Runs after a fork in a threaded process, so it makes only system calls.
  [[noreturn]] void Watch(int lifeline) {
    setsid();
    prctl(PR_SET_NAME, "guardian");
    dup2(lifeline, STDIN_FILENO);
    close(lifeline_.get());
    close_range(STDOUT_FILENO, ~0U, 0);
    char byte = 0;
    while (read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR) {
    }
    for (const auto& slot : *slots_) {
      if (const pid_t group = slot.load(); group > 0) kill(-group, SIGKILL);
    }
    execl("/bin/rm", "rm", "-rf", root_.c_str(), nullptr);
    _exit(1);
  }

  const Path root_;
  Slots* const slots_;
  Descriptor lifeline_;
  pid_t helper_ = 0;
  std::atomic<uint64_t> folders_ = 0;
};

std::atomic<pid_t>* Reserve() {
  for (auto& slot : Guardian::Get().slots()) {
    if (pid_t expected = kFree; slot.compare_exchange_strong(expected, kReserved)) return &slot;
  }
  Fail("too many child processes at once");
}

}  // namespace

GuardedGroup::GuardedGroup() : slot_(Reserve()) {}

GuardedGroup::~GuardedGroup() { slot_->store(kFree); }

Scratch::Scratch() : path_(Guardian::Get().NewFolderName()) { MakeFolders(path_); }

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace fuzzd
