#include "service/target/launcher.h"

#include <absl/strings/numbers.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "generators/base/error.h"
#include "service/preload/protocol.h"

namespace fuzzd {
namespace {

constexpr Seconds kServerStartTime(60);

// LD_PRELOAD is split at spaces and colons, and has no way to quote them.
std::string PreloadableName() {
  std::string path = ShareDir() / "fork_server.so";
  if (path.find_first_of(" :") == std::string::npos) return path;
  static const Descriptor kFile(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return fmt::format("/proc/{}/fd/{}", getpid(), kFile.get());
}

Invocation Preloaded(Invocation invocation) {
  invocation.environment.push_back("LD_PRELOAD=" + PreloadableName());
  // A short-lived process gains nothing by tidying its heap.
  if (std::getenv("GLIBC_TUNABLES") == nullptr) {
    invocation.environment.emplace_back(
        "GLIBC_TUNABLES=glibc.malloc.tcache_count=4096:glibc.malloc.trim_threshold=67108864:"
        "glibc.malloc.mmap_threshold=16777216");
  }
  return invocation;
}

bool HoldsLine(const std::string& bytes) { return bytes.ends_with('\n'); }

// The file is removed, so that a process that was left behind cannot write into the next one's.
std::string TakeFile(const Path& path) {
  if (!IsFile(path)) return "";
  std::string bytes = ReadFile(path);
  std::filesystem::remove(path);
  return bytes;
}

}  // namespace

Launcher::Launcher(Invocation invocation, bool forks, const Stop& stop)
    : invocation_(std::move(invocation)), forks_(forks), stop_(stop) {}

bool Launcher::CanFork(const Invocation& invocation, const Limits& limits, const Stop& stop) {
  const auto preloads = [](const std::string& entry) { return entry.starts_with("LD_PRELOAD="); };
  return std::getenv("LD_PRELOAD") == nullptr &&
         std::ranges::none_of(invocation.environment, preloads) &&
         RunProcess(Preloaded(invocation), "", limits, stop).out == kForkGreeting;
}

Exit Launcher::Run(const Strings& more_args, std::string_view input, const Limits& limits,
                   const Path& folder) {
  if (!forks_) {
    Invocation whole = invocation_;
    whole.argv.insert(whole.argv.end(), more_args.begin(), more_args.end());
    return RunProcess(whole, input, limits, stop_, folder);
  }
  try {
    return Fork(more_args, input, limits, folder);
  } catch (...) {
    server_.reset();  // Its next reply would answer the wrong request.
    throw;
  }
}

Exit Launcher::Fork(const Strings& more_args, std::string_view input, const Limits& limits,
                    const Path& folder) {
  const Path& streams = (streams_ ? *streams_ : streams_.emplace()).path();
  if (!server_) {
    server_ = std::make_unique<Child>(Preloaded(invocation_), streams, limits);
    if (const std::optional<Exit> exit =
            server_->Exchange("", kServerStartTime, stop_, HoldsLine)) {
      Fail("{} did not start ({}): {}", invocation_.argv[0], exit->Describe(),
           FirstLine(exit->err));
    }
    server_->TakeOutput();
  }
  WriteFile(streams / kForkInput, input);
  std::string request = folder.string() + '\0';
  for (const std::string& word : more_args) request += word + '\0';
  std::optional<Exit> exit = server_->Exchange(request + '\0', limits.time, stop_, HoldsLine);
  if (int status = 0; !exit && absl::SimpleAtoi(server_->TakeOutput(), &status)) {
    exit = Exit::OfStatus(status);
  } else {
    server_.reset();
  }
  Exit result = exit.value_or(Exit{.code = 127});
  result.out = TakeFile(streams / kForkOutput);
  result.err = TakeFile(streams / kForkErrors);
  return result;
}

}  // namespace fuzzd
