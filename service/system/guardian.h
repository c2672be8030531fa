// Makes sure that no child and no scratch file outlives this process, even if it gets SIGKILL.
//
// A forked helper waits for a pipe from this process to close, then kills the process groups that
// are listed in shared memory and removes the scratch root. PR_SET_PDEATHSIG would not do: it
// reaches neither grandchildren nor files.
#pragma once

#include <sys/types.h>

#include <atomic>

#include "service/system/files.h"

namespace fuzzd {

// A place in the guardian's list, into which a child writes its process group.
class GuardedGroup {
 public:
  GuardedGroup();
  GuardedGroup(const GuardedGroup&) = delete;
  GuardedGroup& operator=(const GuardedGroup&) = delete;
  ~GuardedGroup();

  void Set(pid_t group) { slot_->store(group); }

 private:
  std::atomic<pid_t>* slot_;
};

// An empty folder, removed with all that it holds.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace fuzzd
