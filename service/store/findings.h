// Findings: reading one, and their lifecycle.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <functional>
#include <map>
#include "service/store/database.h"
#include "service/store/records.h"

namespace fuzzd {

// `rest` follows "FROM findings f".
std::vector<Finding> SelectFindings(Database& db, const std::string& rest,
                                    std::span<const Value> values);
// Takes any id that the finding has had, or a unique prefix of one. Throws NotFound.
Finding LoadFinding(Database& db, const std::string& id);
std::optional<Finding> FindFinding(Database& db, const std::string& id);
std::vector<Finding> MergedInto(Database& db, const std::string& id);

struct Backlog {
  std::string id;
  std::string language;
  Oracle oracle = Oracle::kCrash;
  Strings args;
  bool is_outdated = false;
  bool tests_pattern = false;
};
// The outdated first, then those whose symptom no finding has, and then the most severe. Those
// that only test a pattern come last.
void ForEachUnshrunk(Database& db, const std::string& target,
                     const std::function<void(const Backlog&)>& visit);

// `reasons` is by id. What was split from one of these is accepted along with it.
void ReplaceBaseline(Database& db, const std::map<std::string, std::string>& reasons);

// The shrunk reproduction, or the original while there is none.
Case ReproductionOf(Database& db, const Finding& finding);
struct Event {
  std::string pin;
  std::string version;
  std::string state;
  double at = 0;
};
std::vector<Event> HistoryOf(Database& db, const std::string& id);
// The ids of findings that may have the same cause. Those with its first suspect come first.
Strings RelatedTo(Database& db, const Finding& finding);

// Stores a finding that the build shows. One that was fixed is reopened; of two reproductions, the
// smaller stays. With no build in the context, it is only made known, for the next recheck.
void OpenFinding(Database& db, const RunContext& context, const Finding& finding);
// Hands a finding's hits, triage and ids to another, and deletes it.
void FoldInto(Database& db, const std::string& id, const std::string& old_id);

// Gives a finding its new signature. It keeps its history, and its old id as an alias. Its groups
// retire.
void ReplaceSigned(Database& db, const std::string& old_id, const Finding& signed_again);
// For a hit that moves between these two. It stays accepted if it was.
void PassOnAcceptance(Database& db, const std::string& from, const std::string& to);
void AddAlias(Database& db, const std::string& old_id, const std::string& id);
// The key of the group, if this finding was split off by hand.
std::optional<std::string> ApartKey(Database& db, const std::string& id);
// Records what a replay on the build showed.
void SetState(Database& db, const RunContext& context, const std::string& id, State state);

// With a hit, the finding is outdated until that or another has been shrunk.
void SetFixedInPart(Database& db, const std::string& id, bool in_part,
                    std::optional<int64_t> failing_hit);
// Gives an outdated finding the reproduction of `shrunk`. It keeps its id.
void ReplaceOutdated(Database& db, const RunContext& context, const std::string& id,
                     Finding shrunk);
// For one that has lost the hit that kept it open.
void AskForRecheck(Database& db, const std::string& id);
void SetNovelty(Database& db, const std::string& id, Novelty novelty);
// If it last opened on an earlier pin than the context's, it is an old bug there, unless more is
// known.
void NoteOutlivesPin(Database& db, const RunContext& context, const std::string& id);
// The open and shrunk findings that a run of the context's pin opened.
std::vector<Finding> OpenedOnPin(Database& db, const RunContext& context);

// Triage by hand. Later sweeps leave all of it alone.
void Merge(Database& db, const Finding& into, const Finding& other);
Strings Unmerge(Database& db, const std::string& id);
void SetIgnored(Database& db, const std::string& id, const std::optional<std::string>& reason);
void SetNote(Database& db, const std::string& id, const std::string& note);
void SetSeen(Database& db, const std::string& id, bool seen);
// For those that last opened up to then.
void SetSeenUntil(Database& db, const std::string& target, double until);
void SetTags(Database& db, const std::string& id, const Strings& tags);

}  // namespace fuzzd
