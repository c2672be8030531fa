// All lanes, the user's own included.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "service/sources/source.h"

namespace fuzzd {

// What a lane has one cursor for.
enum class Scope : uint8_t { kEachSeed, kEachFile, kLanguage };

struct LaneKind {
  std::string name;
  // Raised whenever an index would give another probe. Only this lane's cursors start again.
  int version = 1;
  int default_weight = 1;
  Scope scope = Scope::kEachSeed;
  // Null if there is nothing to make probes of.
  std::unique_ptr<Source> (*make)(const SourceInput&) = nullptr;
  bool packs = false;
  bool is_endless = false;

  // Why it does not suit the target in this language; empty if it does.
  std::string Objection(const Dialect& dialect, const LaneSettings& settings) const;
};

std::vector<LaneKind> Catalogue(const LaneSettings& settings);
// Throws for an unknown name.
LaneKind FindLane(const LaneSettings& settings, std::string_view name);

}  // namespace fuzzd
