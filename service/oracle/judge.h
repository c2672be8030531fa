// Runs cases through a target and applies every oracle. Sweeps, shrinking, replays and `check` all
// go through here, so that they cannot disagree.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "service/oracle/evidence.h"
#include "service/oracle/verdict.h"
#include "service/target/runner.h"

namespace fuzzd {

struct JudgeOptions {
  AskOptions ask;
  int repeats = 0;         // Format this many more times, to see whether the output varies.
  bool iterate = false;    // Follow an unstable output until it settles, cycles or the bound.
  bool impatient = false;  // As AskOptions has it, for every case.
  Path keep;               // Where to leave a project's folder.
};

// Inputs that the target has formatted, up to a few megabytes.
struct InputLog {
  struct Entry {
    std::string language;
    Strings args;
    std::string text;
  };

  std::vector<Entry> entries;
  size_t bytes = 0;
  bool is_on = false;
};

// Belongs to one thread at a time.
class Judge {
 public:
  Judge(const Target& target, const TargetLanguage& lang, const Stop& stop,
        InputLog* log = nullptr);

  std::vector<Verdict> Run(std::span<const Case> cases, const JudgeOptions& options = {});
  Verdict RunOne(const Case& one, const JudgeOptions& options = {});
  // Whether the input parses to the same tree as its twin. Runs no program.
  bool IsSameProgram(const Case& one);

  // The parser whose answer is the same exactly for programs of the same meaning, or null.
  Runner* trees() const {
    return programs.parsers.validator_prints_tree ? validator.get() : tree_printer.get();
  }

  const Target& target;
  const TargetLanguage& lang;
  const Programs& programs;
  const Stop& stop;

  // All but the formatter may be null.
  std::unique_ptr<Runner> formatter;
  std::unique_ptr<Runner> reference;
  std::unique_ptr<Runner> unchecked;
  std::unique_ptr<Runner> validator;
  std::unique_ptr<Runner> tree_printer;
  std::unique_ptr<Runner> strict_validator;
  std::unique_ptr<Runner> ast;
  std::unique_ptr<Runner> dump;
  std::unique_ptr<Runner> trace;
  std::unique_ptr<Runner> audit;
  std::map<std::string, std::unique_ptr<Runner>> stages;

 private:
  std::vector<Verdict> RunPrograms(std::span<const Case> cases, const JudgeOptions& options);
  TwinRecord& RecordOf(const std::string& twin);
  Evidence Admit(const Case& one);
  void Format(std::span<Evidence* const> batch, const JudgeOptions& options) const;
  void Conclude(std::span<Evidence* const> batch, const JudgeOptions& options) const;
  void ForgetTwins();

  absl::flat_hash_map<OutcomeCache::Key, std::unique_ptr<TwinRecord>> twins_;
  size_t twin_bytes_ = 0;
  InputLog* const log_;
};

// One thread's judges for a target, each made when a language and a list of arguments need one.
class Judges {
 public:
  Judges(const Target& target, const Stop& stop) : target_(target), stop_(stop) {}

  const Target& target() const { return target_; }
  const Stop& stop() const { return stop_; }
  InputLog& log() { return log_; }

  Judge& For(std::string_view language, const Strings& args);
  // Under the target's own arguments.
  Judge& For(const TargetLanguage& lang) {
    return For(lang.language().name(), target_.spec().args);
  }
  // Those of the target's reference, which it must have.
  Judges& OfReference();
  // Invalidates the judges of all but the last few lists of arguments.
  void Trim();

 private:
  const Target& target_;
  const Stop& stop_;
  InputLog log_;
  struct Variant {
    std::shared_ptr<const Target> target;
    std::map<const TargetLanguage*, Judge> judges;
  };
  std::map<Strings, Variant> variants_;
  std::vector<Strings> recent_;  // The last used is last.
  std::unique_ptr<Judges> of_reference_;
};

// Whether findings of this kind can be replayed on the target at all.
bool CanJudge(const Target& target, std::string_view language, Oracle oracle);
// What it takes to see a violation of this oracle.
JudgeOptions OptionsFor(Oracle oracle);

}  // namespace fuzzd
