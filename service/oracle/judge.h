// Runs cases through a target and applies every oracle. Sweeps, shrinking, replays and `check` all
// go through here, so that they cannot disagree.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "service/oracle/evidence.h"
#include "service/oracle/toolkit.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

struct JudgeOptions {
  AskOptions ask;
  int repeats = 0;       // Format this many more times, to see whether the output varies.
  bool iterate = false;  // Follow an unstable output until it settles, cycles or the bound.
  Path keep;             // Where to leave a project's folder.
};

// Belongs to one thread at a time.
class Judge {
 public:
  Judge(const Target& target, const Dialect& dialect, const Target* against, const Stop& stop);

  const Toolkit& tools() const { return tools_; }
  const Target& target() const { return tools_.target; }
  const Dialect& dialect() const { return tools_.dialect; }

  std::vector<Verdict> Run(std::span<const Case> cases, const JudgeOptions& options = {});
  Verdict RunOne(const Case& one, const JudgeOptions& options = {});
  // Whether the input parses to the same tree as its twin. Runs no program.
  bool IsSameProgram(const Case& one);

 private:
  std::vector<Verdict> RunAlike(Relation relation, std::span<const Case> cases,
                                const JudgeOptions& options);
  std::vector<Verdict> RunPrograms(std::span<const Case> cases, const JudgeOptions& options);
  TwinRecord& RecordOf(const std::string& twin);
  Evidence Admit(const Case& one);
  void Format(std::span<Evidence* const> batch, const JudgeOptions& options) const;
  void Conclude(std::span<Evidence* const> batch, const JudgeOptions& options) const;
  void ForgetTwins();

  Toolkit tools_;
  absl::flat_hash_map<OutcomeCache::Key, std::unique_ptr<TwinRecord>> twins_;
  size_t twin_bytes_ = 0;
};

// One thread's judges for a target, made when a language first needs one.
class Judges {
 public:
  Judges(const Target& target, const Target* against, const Stop& stop)
      : target_(target), against_(against), stop_(stop) {}

  const Target& target() const { return target_; }
  Judge& For(const Dialect& dialect);

 private:
  const Target& target_;
  const Target* against_;
  const Stop& stop_;
  std::map<const Dialect*, Judge> judges_;
};

}  // namespace fuzzd
