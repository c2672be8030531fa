#include "service/run/lane_queue.h"

#include <algorithm>
#include <utility>

namespace fuzzd {
namespace {

constexpr size_t kMaxClaimBytes = 64 << 10;
// Trees and probe lists take over a hundred times their seed's size.
constexpr size_t kMaxSeedBytesPerJob = 128 << 10;
constexpr size_t kMaxRestingBytes = 64 << 10;

}  // namespace

LaneQueue::LaneQueue(const Lane& lane, Choice choice, double weight, std::vector<Portion> order,
                     bool has_budget)
    : lane_(lane), choice_(std::move(choice)), share_(weight), order_(std::move(order)) {
  if (has_budget && lane.has_ground) passes_ = {{0.5, 1}, {0.5, 6}, {0.4}, {1e-9}};
  if (has_budget && !lane.has_ground) passes_ = {{0, 1}};
  if (lane.is_endless && !order_.empty()) {
    passes_ = {{0, 1}};
  } else {
    passes_.emplace_back();
  }
}

LaneQueue::LaneQueue(const Lane& lane, Choice choice, double weight, const TargetLanguage& lang)
    : LaneQueue(lane, std::move(choice), weight, {}, false) {
  lang_ = &lang;
  language_is_unopened_ = true;
}

double LaneQueue::debt() const {
  return share_.debt(Seconds(work_per_second_ > 0 ? work_out_ / work_per_second_ : 0));
}

bool LaneQueue::has_unopened() const {
  return language_is_unopened_ || next_file_ < order_.size() || !put_off_.empty() ||
         (!order_.empty() && (pass_ + 1 < passes_.size() || (lane_.is_endless && has_had_seed_)));
}

bool LaneQueue::is_in_first_pass() const { return pass_ == 0 && passes_.size() > 1; }

std::vector<Portion> LaneQueue::Claim(const std::vector<CorpusFile>& files, size_t most) {
  if (std::exchange(language_is_unopened_, false)) return {};
  if (next_file_ == order_.size() && put_off_.empty()) {
    if (!lane_.is_endless) ++pass_;
    next_file_ = 0;
  }
  if (!favourites_.empty()) is_favourites_turn_ = !is_favourites_turn_;
  if (!favourites_.empty() && !is_favourites_turn_) {
    std::ranges::rotate(favourites_, favourites_.begin() + 1);
    return {favourites_.back()};
  }
  std::vector<Portion> claimed;
  for (size_t bytes = 0; claimed.size() < most && next_file_ < order_.size(); ++next_file_) {
    if (order_[next_file_].section == 0) bytes += files[order_[next_file_].file].size;
    if (!claimed.empty() && bytes > kMaxClaimBytes) return claimed;
    claimed.push_back(order_[next_file_]);
  }
  for (; claimed.size() < most && !put_off_.empty(); put_off_.pop_front())
    claimed.push_back(put_off_.front());
  return claimed;
}

void LaneQueue::Insert(Portion kept, bool is_favourite) {
  order_.insert(order_.begin() + static_cast<ptrdiff_t>(next_file_), kept);
  if (is_favourite && lane_.is_endless) favourites_.push_back(kept);
}

void LaneQueue::PutOff(std::span<const Portion> portions) {
  put_off_.insert(put_off_.end(), portions.begin(), portions.end());
}

std::shared_ptr<Cursor> LaneQueue::FindLive(CursorKey key) const {
  const auto found = live_.find(key);
  return found == live_.end() ? nullptr : found->second.lock();
}

void LaneQueue::Enqueue(const std::shared_ptr<Cursor>& cursor) {
  std::erase_if(live_, [](const auto& entry) { return entry.second.expired(); });
  live_[cursor->key] = cursor;
  has_had_seed_ = true;
  if (resting_.erase(cursor->key) > 0) resting_bytes_ -= cursor->source->seed().size();
  cursor->next = cursor->record.position;
  cursor->steps = 0;
  if (!std::exchange(cursor->queued, true)) open_.push_back(cursor);
}

// Returns false, and marks nothing, if the range should wait for a later pass.
bool LaneQueue::ClaimGround(const Source& source, uint64_t begin, uint64_t end) {
  if (passes_[pass_].novelty == 0) return true;
  std::vector<uint64_t> untried;
  for (uint64_t index = begin; index < end; ++index) {
    if (const uint64_t ground = source.GroundAt(index); !tried_.contains(ground))
      untried.push_back(ground);
  }
  // In a large corpus, the search for new ground must not crowd out the probes.
  const bool searched_enough = opening_ > Seconds(1) + running_ / 2;
  const double novelty = static_cast<double>(untried.size()) / static_cast<double>(end - begin);
  if (novelty < passes_[pass_].novelty && !searched_enough) return false;
  tried_.insert(untried.begin(), untried.end());
  return true;
}

bool LaneQueue::Take(const std::shared_ptr<Cursor>& cursor, double room, Job& job) {
  const Source& source = *cursor->source;
  CursorRecord& record = cursor->record;
  std::map<uint64_t, uint64_t>& done = record.done_ahead;
  while (cursor->steps < passes_[pass_].steps) {
    while (done.contains(record.position)) record.position = done.extract(record.position).mapped();
    uint64_t& begin = cursor->next = std::max(cursor->next, record.position);
    while (done.contains(begin)) begin = done[begin];
    if (begin >= record.total) return false;
    const auto ahead = done.upper_bound(begin);
    const uint64_t end =
        std::min(source.StepEnd(begin, room), ahead == done.end() ? record.total : ahead->first);
    if (!ClaimGround(source, begin, end)) {
      begin = end;
      continue;
    }
    ++cursor->steps;
    done[begin] = end;
    job.Add(cursor, begin, end);
    work_out_ += source.WorkOf(end - begin);
    return true;
  }
  return false;
}

void LaneQueue::CloseFirst() {
  const std::shared_ptr<Cursor> cursor = std::move(open_.front());
  open_.pop_front();
  cursor->queued = false;
  const size_t bytes = cursor->source->seed().size();
  const bool comes_again = lane_.is_guided || (pass_ + 1 < passes_.size() && lane_.has_ground);
  if (!comes_again || resting_bytes_ + bytes > kMaxRestingBytes) return;
  resting_bytes_ += bytes;
  resting_[cursor->key] = cursor;
}

bool LaneQueue::Fill(Job& job, Seconds time) {
  const double wanted = std::clamp(work_per_second_ * time.count(), 1.0, most_work_);
  while (job.work < wanted && job.seed_bytes < kMaxSeedBytesPerJob) {
    if (open_.empty()) return false;
    if (!job.chunks.empty() && open_.front()->choice != job.choice) break;
    if (!Take(open_.front(), wanted - job.work, job)) {
      CloseFirst();
    } else if (lang_ != nullptr) {
      break;  // Its source knows best how long a step should be.
    }
  }
  return true;
}

void LaneQueue::ChargeOpening(Seconds time) {
  opening_ += time;
  share_.Charge(time);
}

void LaneQueue::ChargeJob(const Job& job, Seconds time, int crowd) {
  Forget(job);
  running_ += time / crowd;
  share_.Charge(time);
  const double rate = job.work / std::max(time.count(), 1e-6);
  work_per_second_ = work_per_second_ == 0 ? rate : std::min(rate, (work_per_second_ + rate) / 2);
  // A job that was answered from the cache says little about the next.
  most_work_ = std::max(most_work_ / 2, 4 * job.work);
}

}  // namespace fuzzd
