#include "service/target/worker_pool.h"

#include <set>

namespace fuzzd {
namespace {

// A worker that takes options only on its command line has one of these for each set of them.
constexpr size_t kMostCommandLines = 24;

using Processes = std::list<std::unique_ptr<WorkerProcess>>;

std::unique_ptr<WorkerProcess> TakeOut(Processes& idle, Processes::iterator found) {
  if (found == idle.end()) return nullptr;
  std::unique_ptr<WorkerProcess> process = std::move(*found);
  idle.erase(found);
  return process;
}

}  // namespace

std::unique_ptr<WorkerProcess> WorkerPool::Take(const Strings& argv) {
  const std::lock_guard lock(mutex_);
  auto found = std::ranges::find_if(idle_, [&](const auto& one) {
    return one->last_user == std::this_thread::get_id() && one->argv == argv;
  });
  if (found == idle_.end()) found = std::ranges::find(idle_, argv, &WorkerProcess::argv);
  return TakeOut(idle_, found);
}

std::unique_ptr<WorkerProcess> WorkerPool::TakeWithCounts(bool of_any_thread, Seconds age) {
  const std::lock_guard lock(mutex_);
  return TakeOut(idle_, std::ranges::find_if(idle_, [&](const auto& one) {
                   return one->has_counts && Since(one->told_at) >= age &&
                          (of_any_thread || one->last_user == std::this_thread::get_id());
                 }));
}

void WorkerPool::CountIn(std::shared_ptr<const Strings> files) {
  const std::lock_guard lock(mutex_);
  counted_files_ = std::move(files);
}

std::shared_ptr<const Strings> WorkerPool::counted_files() const {
  const std::lock_guard lock(mutex_);
  return counted_files_;
}

void WorkerPool::GiveBack(std::unique_ptr<WorkerProcess> process) {
  const std::lock_guard lock(mutex_);
  const bool is_new = process->requests <= 1;
  process->last_user = std::this_thread::get_id();
  idle_.push_front(std::move(process));
  if (!is_new) return;
  std::set<Strings> recent;
  std::erase_if(idle_, [&](const auto& one) {
    if (recent.size() < kMostCommandLines) recent.insert(one->argv);
    return !recent.contains(one->argv);
  });
}

}  // namespace fuzzd
