// Child processes: each in its own process group, and within limits. No shell is involved.
#pragma once

#include <sys/types.h>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "generators/base/duration.h"
#include "generators/base/text.h"
#include "service/system/files.h"
#include "service/system/guardian.h"
#include "service/system/stop.h"

namespace fuzzd {

struct Invocation {
  Path program;
  Strings argv;
  Strings environment;  // NAME=value, over what it inherits.
  // It inherits a few usual variables, and these. A name may end in '*'.
  Strings passed;
};

struct Limits {
  Seconds time{60};
  uint64_t memory = uint64_t{2} << 30;   // Resident bytes of the child and its descendants.
  uint64_t output = uint64_t{32} << 20;  // Bytes on either stream, or in any one file.
};

struct Exit {
  enum class Reason : uint8_t { kExited, kSignalled, kTime, kMemory, kOutput };

  Reason reason = Reason::kExited;
  int code = 0;  // The exit status or the signal.
  std::string out;
  std::string err;
  Seconds cpu{};  // Of the child and of the descendants that it waited for.

  // From what waitpid gives.
  static Exit OfStatus(int status);

  bool ok() const { return reason == Reason::kExited && code == 0; }
  // "exit status 2", "signal SIGSEGV", "over the time limit".
  std::string Describe() const;
};

// Starts a program on the three streams, and gives its number and a descriptor of it. A traced one
// stops at its start, and only the calling thread can lead it on. Throws if it cannot be started.
std::pair<pid_t, Descriptor> Spawn(const Invocation& invocation, const Path& folder,
                                   std::array<int, 3> streams, const Limits& limits,
                                   GuardedGroup& guarded, bool traced = false);

class Child {
 public:
  // Throws if the program cannot be started.
  Child(const Invocation& invocation, const Path& folder, const Limits& limits);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  // Kills the whole group.
  ~Child();

  // Sends `input` and reads until `complete(out())` holds. Returns a value if the child ended
  // instead. With no `complete`, it closes the input and reads to the end.
  std::optional<Exit> Exchange(std::string_view input, Seconds time, const Stop& stop,
                               const std::function<bool(const std::string&)>& complete);
  // What has been read and not yet taken.
  std::string TakeOutput();

 private:
  bool Pump(std::string_view& input);
  std::optional<Exit::Reason> BrokenLimit(Clock::time_point deadline);
  Exit End(std::optional<Exit::Reason> forced);

  Limits limits_;
  GuardedGroup guarded_;
  pid_t pid_ = 0;
  Descriptor process_;
  Descriptor in_;
  Descriptor out_;
  Descriptor err_;
  Exit exit_;
  Clock::time_point next_memory_check_;
};

// Runs a program to its end in `folder`, or in a scratch folder of its own.
Exit RunProcess(const Invocation& invocation, std::string_view input, const Limits& limits,
                const Stop& stop, const Path& folder = {});

// As a POSIX shell would need it typed.
std::string ShellQuote(const Strings& argv);

}  // namespace fuzzd
