#include "service/target/worker_pool.h"

#include <set>

namespace fuzzd {
namespace {

// A worker that takes options only on its command line has one of these for each set of them.
constexpr size_t kMostCommandLines = 24;

}  // namespace

std::unique_ptr<WorkerProcess> WorkerPool::Take(const Strings& argv) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(idle_, argv, &WorkerProcess::argv);
  if (found == idle_.end()) return nullptr;
  std::unique_ptr<WorkerProcess> process = std::move(*found);
  idle_.erase(found);
  return process;
}

void WorkerPool::GiveBack(std::unique_ptr<WorkerProcess> process) {
  const std::lock_guard lock(mutex_);
  const bool is_new = process->requests <= 1;
  idle_.push_front(std::move(process));
  if (!is_new) return;
  std::set<Strings> recent;
  std::erase_if(idle_, [&](const auto& one) {
    if (recent.size() < kMostCommandLines) recent.insert(one->argv);
    return !recent.contains(one->argv);
  });
}

}  // namespace fuzzd
