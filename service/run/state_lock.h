// Who may change a state's cursors and pins: one command, or else the daemon, which makes way.
#pragma once

#include <optional>

#include "service/system/files.h"

namespace fuzzd {

class StateLock {
 public:
  // Throws if another command has the state. Waits for a daemon to end its turn.
  static StateLock ForCommand(const Path& state);
  // Empty while a command has the state or wants it.
  static std::optional<StateLock> ForDaemon(const Path& state);
  static bool IsWantedByCommand(const Path& state);
  // Changes with each command that takes the state, however briefly.
  static std::string LastClaim(const Path& state);

  const Path& state() const { return state_; }

 private:
  StateLock(Path state, std::optional<FileLock> claim, FileLock turn);

  Path state_;
  std::optional<FileLock> claim_;
  FileLock turn_;
};

// One daemon sweeps a state. Throws if there is another.
FileLock LockAsDaemon(const Path& state);
// Only for other processes than the daemon's own.
bool HasDaemon(const Path& state);

}  // namespace fuzzd
