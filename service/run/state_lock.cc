#include "service/run/state_lock.h"

#include <thread>

#include "generators/base/error.h"
#include "service/system/log.h"
#include "service/system/state_folder.h"
#include "service/system/stop.h"

namespace fuzzd {
namespace {

constexpr const char* kClaimFile = "lock";
constexpr const char* kTurnFile = "turn.lock";
constexpr const char* kDaemonFile = "daemon.lock";
constexpr Seconds kTimeToMakeWay(60);

}  // namespace

StateLock::StateLock(Path state, std::optional<FileLock> claim, FileLock turn)
    : state_(std::move(state)), claim_(std::move(claim)), turn_(std::move(turn)) {}

StateLock StateLock::ForCommand(const Path& state) {
  ClaimStateFolder(state);
  std::optional<FileLock> claim = FileLock::TryAcquire(state / kClaimFile);
  if (!claim)
    Fail("another sweep is using {}; wait for it to end, or give another --state", state.string());
  // Writing to the file would close a descriptor of it, and so release the lock.
  std::filesystem::last_write_time(state / kClaimFile,
                                   std::filesystem::file_time_type::clock::now());
  const Clock::time_point start = Clock::now();
  for (bool said = false; Since(start) < kTimeToMakeWay; said = true) {
    if (std::optional<FileLock> turn = FileLock::TryAcquire(state / kTurnFile))
      return {state, std::move(claim), std::move(*turn)};
    if (!said) Log("waiting for the daemon to make way");
    Stop().Check();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  Fail("the daemon that sweeps {} did not make way within {}", state.string(),
       FormatDuration(kTimeToMakeWay));
}

std::optional<StateLock> StateLock::ForDaemon(const Path& state) {
  if (IsWantedByCommand(state)) return std::nullopt;
  std::optional<FileLock> turn = FileLock::TryAcquire(state / kTurnFile);
  if (!turn) return std::nullopt;
  return StateLock(state, std::nullopt, std::move(*turn));
}

bool StateLock::IsWantedByCommand(const Path& state) {
  return FileLock::IsHeld(state / kClaimFile);
}

std::string StateLock::LastClaim(const Path& state) { return FileStamp(state / kClaimFile); }

FileLock LockAsDaemon(const Path& state) {
  ClaimStateFolder(state);
  std::optional<FileLock> lock = FileLock::TryAcquire(state / kDaemonFile);
  if (!lock)
    Fail("another fuzzd is sweeping {}; give another --state, or --no-sweep", state.string());
  return std::move(*lock);
}

bool HasDaemon(const Path& state) { return FileLock::IsHeld(state / kDaemonFile); }

}  // namespace fuzzd
