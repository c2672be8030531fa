#include "service/system/threads.h"

#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <mutex>
#include <thread>
#include <vector>

namespace fuzzd {

int UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void RunThreads(int count, Stop& stop, const std::function<void(int)>& work) {
  std::mutex mutex;
  std::exception_ptr failure;
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (int index = 0; index < count; ++index) {
    threads.emplace_back([&, index] {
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

}  // namespace fuzzd
