// One lane in one run: the order in which it takes the corpus, and its open cursors.
//
// Within a budget it goes over the corpus several times: for one block of each file, then for more
// and more of those that are new ground, and last for the rest. That only chooses which cursor
// moves. A lane with no end goes round for ever, a step at a time. Not thread-safe.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "service/lanes/lane.h"
#include "service/run/job.h"
#include "service/run/seed_supply.h"
#include "service/run/share.h"

namespace fuzzd {

class LaneQueue {
 public:
  LaneQueue(const Lane& lane, Choice choice, double weight, std::vector<Portion> order,
            bool has_budget);
  // One that has a single cursor, for its language.
  LaneQueue(const Lane& lane, Choice choice, double weight, const TargetLanguage& lang);

  const Lane& lane() const { return lane_; }
  const Choice& choice() const { return choice_; }
  // Null if it takes the corpus.
  const TargetLanguage* lang() const { return lang_; }
  Share& share() { return share_; }
  // Jobs that are still out count with their expected time.
  double debt() const;
  bool has_open_cursor() const { return !open_.empty(); }
  bool has_unopened() const;
  // It takes one step of one seed from each file.
  bool is_in_first_pass() const;

  void MarkTried(uint64_t ground) { tried_.insert(ground); }
  // What to open next; nothing for a lane with a language, which is opened once.
  std::vector<Portion> Claim(const std::vector<CorpusFile>& files, size_t most);
  // It comes next. In a lane with no end, a favourite then has every other turn.
  void Insert(Portion kept, bool is_favourite);
  // These come up again when every file of this pass has had its turn.
  void PutOff(std::span<const Portion> portions);
  // The cursor, if a job or the queue holds it. Its stored record is then out of date.
  std::shared_ptr<Cursor> FindLive(CursorKey key) const;
  void Enqueue(const std::shared_ptr<Cursor>& cursor);

  // Adds to the job from the open cursors. Returns whether it can take no more, or lasts about
  // `time`.
  bool Fill(Job& job, Seconds time);

  void ChargeOpening(Seconds time);
  // For a job that will never be charged.
  void Forget(const Job& job) { work_out_ -= job.work; }
  // `crowd` is how many threads would stand idle while one looks for new ground.
  void ChargeJob(const Job& job, Seconds time, int crowd);

 private:
  struct Pass {
    double novelty = 0;       // The share of a block's probes that must be new ground.
    size_t steps = SIZE_MAX;  // Of each seed.
  };

  bool Take(const std::shared_ptr<Cursor>& cursor, double room, Job& job);
  bool ClaimGround(const Source& source, uint64_t begin, uint64_t end);
  void CloseFirst();

  const Lane& lane_;
  const Choice choice_;
  Share share_;
  const TargetLanguage* lang_ = nullptr;
  bool language_is_unopened_ = false;

  std::vector<Portion> order_;
  size_t next_file_ = 0;
  std::deque<Portion> favourites_;
  bool is_favourites_turn_ = true;
  std::deque<Portion> put_off_;
  std::vector<Pass> passes_;
  size_t pass_ = 0;
  bool has_had_seed_ = false;
  std::deque<std::shared_ptr<Cursor>> open_;
  std::map<CursorKey, std::weak_ptr<Cursor>> live_;
  // Some that a later pass will want, so that it need not parse their seeds again.
  std::map<CursorKey, std::shared_ptr<Cursor>> resting_;
  size_t resting_bytes_ = 0;
  absl::flat_hash_set<uint64_t> tried_;

  Seconds opening_{};
  Seconds running_{};
  double work_per_second_ = 0;
  double work_out_ = 0;
  double most_work_ = 1;
};

}  // namespace fuzzd
