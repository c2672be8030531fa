// Hands out a target's unshrunk findings, each once, and signs and stores what comes back.
// Thread-safe.
#pragma once

#include <mutex>
#include <set>

#include "service/reduce/examine.h"
#include "service/run/session.h"
#include "service/run/share.h"
#include "service/run/turns.h"
#include "service/store/database.h"
#include "service/store/findings.h"
#include "service/store/hits.h"

namespace fuzzd {

struct ShrinkBatch : ShrinkOrder {
  Clock::time_point taken_at;
};

enum class Backlogs : uint8_t { kAll, kOutdated };

class Triager {
 public:
  explicit Triager(Session& session, Backlogs which = Backlogs::kAll)
      : db_(session.db()),
        context_(session.context()),
        target_(session.target()),
        explainer_(session.explainer()),
        which_(which) {}

  // A batch that takes no more than about `longest`, and at most one thread's share of the backlog
  // if `sharers` want some. Empty if none is left to take.
  std::optional<ShrinkBatch> Take(Judges& judges, Seconds longest, std::optional<int> sharers);
  // Does a batch on this thread.
  void Run(Judges& judges, const ShrinkBatch& batch);

  // For one that is examined elsewhere. Settling a hit again changes nothing, and returns
  // false.
  bool IsKnown(const Hit& hit, const Reduction& reduced);
  bool Settle(const ShrinkBatch& batch, size_t index, const Reduction& reduced);
  // A batch for each hit that is not settled.
  std::vector<ShrinkBatch> Unsettled(const ShrinkBatch& batch) const;

  // Explains all that waits, as far as that takes no program. Without `also_tests`, it does
  // nothing until that is worth the time.
  void ExplainBacklog(bool also_tests);
  // For when no batch is under way any more.
  void DropClaims();

  // Of the findings that this run could shrink.
  int64_t CountBacklog();
  Strings LanguagesOfBacklog();
  // Whether shrinking now would not be wasteful, when there is other work to do.
  bool IsWorthStarting();
  // On average, those that patterns explain among them.
  Seconds TimePerGroup() const;
  // Whether, since the last call, an outdated finding has lost a hit to another.
  bool TakeMovedHits() { return has_moved_hits_.exchange(false); }
  // The findings that it has opened since the last call.
  std::vector<Discovery> TakeDiscoveries();
  int64_t settled() const;
  // Of the batches, over all threads.
  Seconds time() const { return Seconds(seconds_); }
  void CountTime(Seconds time) { seconds_ += time.count(); }

 private:
  // Adds up to `most` groups. With `like`, only those that can be shrunk together with it.
  std::optional<Backlog> Claim(size_t most, const Backlog* like, ShrinkBatch& batch);
  bool Wants(const Backlog& finding) const;
  Seconds TimePerTask() const;
  void ForEachOfBacklog(const std::function<void(const Backlog&)>& visit);
  Finding Draft(const Hit& hit, const Reduction& reduced);
  std::string KnownAs(const Hit& hit, const Reduction& reduced);
  Binding BindingFor(const Hit& hit, const std::string& finding);
  void StoreSlips(const Hit& hit, const Reduction& reduced);

  SharedDatabase& db_;
  const RunContext& context_;
  const Target& target_;
  Explainer& explainer_;
  const Backlogs which_;
  mutable std::mutex mutex_;
  OracleTurns turns_;
  std::map<std::string, std::set<int64_t>> claimed_;  // Groups, with the hits that are out.
  Clock::time_point explain_after_;
  bool has_new_patterns_ = true;
  std::atomic<bool> has_moved_hits_ = false;
  int64_t groups_ended_ = 0;
  Clock::time_point gather_until_;
  std::optional<Seconds> time_per_task_;  // In the last large batch.
  int64_t settled_ = 0;
  std::vector<Discovery> discoveries_;
  std::map<std::tuple<std::string, Oracle, bool>, int> alike_;
  std::atomic<double> seconds_ = 0;
};

}  // namespace fuzzd
