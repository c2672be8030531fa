#include "service/run/lane_queue.h"

#include <algorithm>
#include <array>

#include "generators/base/hash.h"

namespace fuzzd {
namespace {

// For each pass, the share of a block's probes that must be new ground.
constexpr std::array<double, 3> kLeastNovelty = {0.25, 1e-9, 0};
constexpr size_t kTriedBits = size_t{1} << 23;
constexpr size_t kMaxClaimBytes = 64 << 10;
// Trees and probe lists take about a hundred times their seed's size.
constexpr size_t kMaxSeedBytesPerJob = 256 << 10;

size_t GroundBit(std::string_view language, std::string_view context, std::string_view kind) {
  return Hash64(kind, Hash64(context, Hash64(language))) % kTriedBits;
}

size_t GroundBit(const Seed& seed, const Sites& sites) {
  const size_t first =
      GroundBit(seed.language().name(), seed.contexts()[seed.gaps()[sites[0].gap].context],
                sites[0].recipe->name);
  return sites.size() == 1 ? first : Hash64(sites[1].recipe->name, first) % kTriedBits;
}

}  // namespace

LaneQueue::LaneQueue(const Lane& lane, Choice choice, double weight, std::vector<uint32_t> order)
    : lane_(lane),
      choice_(std::move(choice)),
      weight_(weight),
      order_(std::move(order)),
      pass_(lane.packs ? 0 : kLeastNovelty.size() - 1),
      tried_(lane.packs ? kTriedBits : 0) {}

LaneQueue::LaneQueue(const Lane& lane, Choice choice, double weight, const TargetLanguage& lang)
    : LaneQueue(lane, std::move(choice), weight, std::vector<uint32_t>()) {
  lang_ = &lang;
  language_is_unopened_ = true;
}

double LaneQueue::debt() const {
  return debt_ + (work_per_second_ > 0 ? work_out_ / work_per_second_ / weight_ : 0);
}

bool LaneQueue::has_unopened() const {
  return language_is_unopened_ || next_file_ < order_.size() || pass_ + 1 < kLeastNovelty.size();
}

void LaneQueue::MarkTried(std::string_view language, std::string_view context,
                          std::string_view kind) {
  tried_[GroundBit(language, context, kind)] = true;
}

std::vector<uint32_t> LaneQueue::Claim(const std::vector<CorpusFile>& files, size_t most) {
  if (std::exchange(language_is_unopened_, false)) return {};
  if (next_file_ == order_.size()) {
    ++pass_;
    next_file_ = 0;
  }
  std::vector<uint32_t> claimed;
  for (size_t bytes = 0; claimed.size() < most && next_file_ < order_.size(); ++next_file_) {
    bytes += files[order_[next_file_]].size;
    if (!claimed.empty() && bytes > kMaxClaimBytes) break;
    claimed.push_back(order_[next_file_]);
  }
  return claimed;
}

std::shared_ptr<Cursor> LaneQueue::FindLive(CursorKey key) const {
  const auto found = live_.find(key);
  return found == live_.end() ? nullptr : found->second.lock();
}

void LaneQueue::Enqueue(const std::shared_ptr<Cursor>& cursor) {
  std::erase_if(live_, [](const auto& entry) { return entry.second.expired(); });
  live_[cursor->key] = cursor;
  if (!std::exchange(cursor->queued, true)) open_.push_back(cursor);
}

// Returns false, and marks nothing, if the range should wait for a later pass.
bool LaneQueue::ClaimGround(const Source& source, uint64_t begin, uint64_t end) {
  if (pass_ + 1 == kLeastNovelty.size()) return true;
  std::vector<size_t> untried;
  for (uint64_t index = begin; index < end; ++index) {
    const size_t bit = GroundBit(*source.parsed_seed(), source.SitesAt(index));
    if (!tried_[bit]) untried.push_back(bit);
  }
  // In a large corpus, the search for new ground must not crowd out the probes.
  const bool searched_enough = opening_ > Seconds(1) + running_ / 4;
  const double novelty = static_cast<double>(untried.size()) / static_cast<double>(end - begin);
  if (novelty < kLeastNovelty[pass_] && !searched_enough) return false;
  for (const size_t bit : untried) tried_[bit] = true;
  return true;
}

bool LaneQueue::Take(const std::shared_ptr<Cursor>& cursor, double room, Job& job) {
  const Source& source = *cursor->source;
  CursorRecord& record = cursor->record;
  while (record.done_ahead.contains(record.position))
    record.position = record.done_ahead[record.position];
  const uint64_t begin = record.position;
  if (begin == record.total) return false;
  const auto ahead = record.done_ahead.upper_bound(begin);
  const uint64_t end = std::min(source.StepEnd(begin, room),
                                ahead == record.done_ahead.end() ? record.total : ahead->first);
  if (!ClaimGround(source, begin, end)) return false;
  record.position = end;
  job.Add(cursor, begin, end);
  work_out_ += source.WorkOf(end - begin);
  return true;
}

bool LaneQueue::Fill(Job& job, Seconds time) {
  const double wanted = std::clamp(work_per_second_ * time.count(), 1.0, most_work_);
  while (job.work < wanted && job.seed_bytes < kMaxSeedBytesPerJob) {
    if (open_.empty()) return false;
    if (Take(open_.front(), wanted - job.work, job)) {
      // Its source knows best how long a step should be.
      if (lang_ != nullptr) break;
      continue;
    }
    open_.front()->queued = false;
    open_.pop_front();
  }
  return true;
}

void LaneQueue::ChargeOpening(Seconds time) {
  opening_ += time;
  debt_ += time.count() / weight_;
}

void LaneQueue::ChargeJob(const Job& job, Seconds time, bool found_new_groups, int crowd) {
  Forget(job);
  running_ += time / crowd;
  luck_ += (static_cast<double>(found_new_groups) - luck_) / 4;
  debt_ += time.count() / (weight_ * (1 + 2 * luck_));
  const double rate = job.work / std::max(time.count(), 1e-6);
  work_per_second_ = work_per_second_ == 0 ? rate : std::min(rate, (work_per_second_ + rate) / 2);
  // A job that was answered from the cache says little about the next.
  most_work_ = std::max(most_work_ / 2, 4 * job.work);
}

}  // namespace fuzzd
