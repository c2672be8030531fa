// Shares shrinking among the oracles, so that a flood of one keeps no other waiting.
#pragma once

#include <map>
#include <utility>
#include <vector>
#include "service/store/findings.h"

namespace fuzzd {

// How much of its turns each oracle has used.
using OracleTurns = std::map<Oracle, int>;

// What one group uses. A hang counts for many, as it is slow to shrink.
inline int TurnsFor(Oracle oracle) { return oracle == Oracle::kHang ? 32 : 1; }

// The order within each oracle stays, and so does that among groups of the same turn.
inline std::vector<Backlog> InTurns(std::vector<Backlog> waiting, OracleTurns used) {
  std::multimap<int, Backlog> by_turn;
  for (Backlog& group : waiting) {
    const int turn = used[group.oracle] += TurnsFor(group.oracle);
    by_turn.emplace(turn, std::move(group));
  }
  waiting.clear();
  for (auto& [turn, group] : by_turn) waiting.push_back(std::move(group));
  return waiting;
}

}  // namespace fuzzd
