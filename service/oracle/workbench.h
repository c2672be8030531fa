// Judges for a target under any arguments, as each finding has its own.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include "service/oracle/judge.h"

namespace fuzzd {

// One pin, and perhaps a reference, under every list of arguments that was asked for. Thread-safe.
class Variants {
 public:
  Variants(const Target& target, const Target* against) : target_(target), against_(against) {}

  const Target& target() const { return target_; }
  const Target* against() const { return against_; }
  // Whether findings of this kind can be replayed at all.
  bool CanJudge(std::string_view language, Oracle oracle) const;
  const Target& Of(const Target& base, const Strings& args);

 private:
  const Target& target_;
  const Target* against_;
  std::mutex mutex_;
  std::map<std::pair<const Target*, Strings>, std::unique_ptr<Target>> others_;
};

// Belongs to one thread.
class Workbench {
 public:
  Workbench(Variants& variants, const Stop& stop) : variants_(variants), stop_(stop) {}

  const Variants& variants() const { return variants_; }
  const Stop& stop() const { return stop_; }
  Judges& For(const Strings& args);
  Judge& For(std::string_view language, const Strings& args);
  // Ends the workers of all but the last few lists of arguments, and so invalidates their judges.
  void Trim();

 private:
  Variants& variants_;
  const Stop& stop_;
  std::map<Strings, Judges> judges_;
  std::vector<Strings> recent_;  // The last used is last.
};

}  // namespace fuzzd
