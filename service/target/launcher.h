// Runs one command again and again: by a fresh start, or by forking a copy that has already loaded
// its libraries (service/preload). Belongs to one thread at a time.
#pragma once

#include <memory>
#include <string_view>

#include "service/system/process.h"

namespace fuzzd {

class Launcher {
 public:
  Launcher(Invocation invocation, bool forks, const Stop& stop);

  // Whether the fork server gets into the program. It cannot if that is linked statically.
  static bool CanFork(const Invocation& invocation, const Limits& limits, const Stop& stop);

  Exit Run(const Strings& more_args, std::string_view input, const Limits& limits,
           const Path& folder);
  // The next run gets another address layout.
  void Restart() { server_.reset(); }

 private:
  Exit Fork(const Strings& more_args, std::string_view input, const Limits& limits,
            const Path& folder);

  const Invocation invocation_;
  const bool forks_;
  const Stop& stop_;
  std::optional<Scratch> streams_;
  std::unique_ptr<Child> server_;
};

}  // namespace fuzzd
