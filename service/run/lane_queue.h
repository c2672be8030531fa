// One lane in one run: the order in which it takes the corpus, and its open cursors.
//
// It goes over the corpus three times: for blocks that are mostly new ground, then for those with
// any, then for the rest. That only chooses which cursor moves. Not thread-safe.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "service/lanes/lane.h"
#include "service/run/job.h"

namespace fuzzd {

class LaneQueue {
 public:
  // `order` holds indices into the corpus.
  LaneQueue(const Lane& lane, Choice choice, double weight, std::vector<uint32_t> order);
  // One that has a single cursor, for its language.
  LaneQueue(const Lane& lane, Choice choice, double weight, const TargetLanguage& lang);

  const Lane& lane() const { return lane_; }
  const Choice& choice() const { return choice_; }
  // Null if it takes the corpus.
  const TargetLanguage* lang() const { return lang_; }
  // The lane with the least goes next. Jobs that are still out count with their expected time.
  double debt() const;
  bool has_open_cursor() const { return !open_.empty(); }
  bool has_unopened() const;

  void MarkTried(std::string_view language, std::string_view context, std::string_view kind);
  // The files to open next; none for a lane with a language, which is opened once.
  std::vector<uint32_t> Claim(const std::vector<CorpusFile>& files, size_t most);
  // The cursor, if a job or the queue holds it. Its stored position is then out of date.
  std::shared_ptr<Cursor> FindLive(CursorKey key) const;
  void Enqueue(const std::shared_ptr<Cursor>& cursor);

  // Adds to the job from the open cursors. Returns whether it now lasts about `time`.
  bool Fill(Job& job, Seconds time);
  void Delay(double debt) { debt_ += debt; }
  void ChargeOpening(Seconds time);
  void ChargeTriage(Seconds time) { debt_ += time.count() / weight_; }
  // For a job that will never be charged.
  void Forget(const Job& job) { work_out_ -= job.work; }
  // `crowd` is how many threads would stand idle while one looks for new ground.
  void ChargeJob(const Job& job, Seconds time, bool found_new_groups, int crowd);

 private:
  bool Take(const std::shared_ptr<Cursor>& cursor, double room, Job& job);
  bool ClaimGround(const Source& source, uint64_t begin, uint64_t end);

  const Lane& lane_;
  const Choice choice_;
  const double weight_;
  const TargetLanguage* lang_ = nullptr;
  bool language_is_unopened_ = false;
  const std::vector<uint32_t> order_;
  size_t next_file_ = 0;
  size_t pass_ = 0;
  std::deque<std::shared_ptr<Cursor>> open_;
  std::map<CursorKey, std::weak_ptr<Cursor>> live_;
  std::vector<bool> tried_;  // By hash, and of a fixed size: a collision only delays a probe.
  Seconds opening_{};
  Seconds running_{};
  double debt_ = 0;
  double luck_ = 0;  // The recent share of jobs that found something new.
  double work_per_second_ = 0;
  double work_out_ = 0;
  double most_work_ = 1;
};

}  // namespace fuzzd
