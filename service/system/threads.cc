#include "service/system/threads.h"

#include <malloc.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "generators/base/long_work.h"

namespace fuzzd {

namespace {

// By default the allocator comes to keep blocks of up to 32 MiB for good, in each thread, and the
// trees of a large seed are such blocks.
void GiveBackLargeBlocks() {
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
}

}  // namespace

int UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void RunThreads(int count, Stop& stop, const std::function<void(int)>& work) {
  static std::once_flag once;
  std::call_once(once, GiveBackLargeBlocks);
  std::mutex mutex;
  std::exception_ptr failure;
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (int index = 0; index < count; ++index) {
    threads.emplace_back([&, index] {
      const Supervision supervision([&stop] { stop.Check(); });
      try {
        work(index);
      } catch (const Stopped&) {
        return;
      } catch (...) {
        const std::lock_guard lock(mutex);
        if (!failure) failure = std::current_exception();
        stop.SetDeadline(Clock::now());
      }
    });
  }
  threads.clear();
  if (failure) std::rethrow_exception(failure);
}

void LowerPriority() {
  constexpr int kNiceness = 15;
  // From <linux/ioprio.h>, some versions of which are not valid C++.
  constexpr int kOfProcess = 1;
  constexpr int kLowestBestEffort = (2 << 13) | 7;
  setpriority(PRIO_PROCESS, gettid(), kNiceness);
  syscall(SYS_ioprio_set, kOfProcess, 0, kLowestBestEffort);
}

std::jthread Repeat(Seconds interval, std::function<bool()> step) {
  return std::jthread([interval, step = std::move(step)](const std::stop_token& done) {
    std::condition_variable_any never;
    std::mutex own;
    for (std::unique_lock lock(own); !done.stop_requested() && step();) {
      if (interval > Seconds()) never.wait_for(lock, done, interval, [] { return false; });
    }
  });
}

}  // namespace fuzzd
