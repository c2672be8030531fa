#include "service/sweep/sweeper.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "generators/base/names.h"
#include "service/store/activity.h"
#include "service/store/hits.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxFilesPerClaim = 32;
// A job starts the target about twenty times, which should be a small part of it.
constexpr int kStartUpsPerJob = 300;
// Every hit is run alone on its whole seed, so small files are cheaper per probe.
constexpr uint32_t kSmallFileBytes = 8 << 10;

bool HasWork(const Lane& lane) { return lane.has_open_cursor() || lane.has_files(); }

}  // namespace

Half ParseHalf(std::string_view name) {
  constexpr std::array<std::string_view, 3> kNames = {"both", "written", "formatted"};
  return ParseName<Half>("half", kNames, name);
}

Sweeper::Sweeper(SharedDatabase& db, const RunContext& context, const Target& target,
                 const Target* against, SweepOptions options, const Stop& stop)
    : db_(db),
      context_(context),
      options_(std::move(options)),
      stop_(stop),
      supply_(db, context, ListCorpus(target, options_.paths, stop)) {
  for (const LaneType& type : LaneTypes()) {
    const auto configured = options_.weights.find(std::string(type.name));
    const int weight =
        configured == options_.weights.end() ? type.default_weight : configured->second;
    if (options_.lanes.empty() ? weight > 0 : Contains(options_.lanes, type.name)) {
      AddLane(type, std::max(weight, 1), target, against);
    }
  }
}

void Sweeper::AddLane(const LaneType& type, int weight, const Target& target,
                      const Target* against) {
  Lane& lane = lanes_.emplace_back(type, weight, OrderFor(type));
  for (const auto& dialect : target.dialects()) {
    int64_t bytes = 0;
    for (const CorpusFile& file : supply_.files())
      bytes += file.dialect == dialect.get() ? file.size + 1 : 0;
    if (bytes == 0) continue;
    const Profile& profile = dialect->language().profile();
    const std::string settings =
        fmt::format("version {}, profile {}, cap {}, against {}", type.version, profile.hash,
                    type.name == "pairs" ? options_.pairs_cap : 0,
                    against == nullptr ? "none" : against->build());
    const int64_t id =
        RecordLane(db_.alone(), context_,
                   {std::string(type.name), profile.name, IsPacked(type), settings}, bytes);
    lane_ids_[{&type, dialect.get()}] = id;
    ForEachCovered(db_.alone(), id, [&](const CoverageCell& cell) {
      lane.MarkTried(profile.name, cell.context, cell.kind);
    });
  }
}

std::vector<uint32_t> Sweeper::OrderFor(const LaneType& type) {
  std::map<uint64_t, int64_t> visits;
  if (!options_.seed) visits = LoadVisits(db_.alone(), context_.target, std::string(type.name));
  std::vector<std::tuple<int64_t, int, uint64_t>> ranks;
  for (const CorpusFile& file : supply_.files()) {
    const uint64_t hash = Hash64(file.name());
    const auto visit = visits.find(hash);
    ranks.emplace_back(visit == visits.end() ? 0 : visit->second,
                       std::bit_width(file.size / kSmallFileBytes),
                       Mix(hash, options_.seed.value_or(0)));
  }
  std::vector<uint32_t> order(ranks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](uint32_t index) { return ranks[index]; });
  return order;
}

Lane* Sweeper::PickLane() {
  Lane* best = nullptr;
  for (Lane& lane : lanes_) {
    if (HasWork(lane) && (best == nullptr || lane.debt() < best->debt())) best = &lane;
  }
  return best;
}

std::vector<int64_t> Sweeper::SeedsFor(const LaneType& type, const FileSeeds& seeds) const {
  std::vector<int64_t> ids = {seeds.written, seeds.derived};
  if (seeds.fate != Fate::kFormatted) {
    // The failure is one hit of the file as it is, and not one for each probe.
    if (type.packs) ids[0] = 0;
  } else if (seeds.derived != 0 && options_.half != Half::kBoth) {
    ids[options_.half == Half::kWritten ? 1 : 0] = 0;
  }
  std::erase(ids, 0);
  return ids;
}

void Sweeper::OpenCursor(Lane& lane, const CorpusFile& file, int64_t seed) {
  const CursorKey key{lane_ids_.at({&lane.type(), file.dialect}), seed};
  const auto load = [&] { return db_.With([&](Database& db) { return LoadCursor(db, key); }); };
  if (const std::optional<CursorRecord> stored = load();
      stored && stored->position == stored->total) {
    const std::lock_guard lock(mutex_);
    counts_.earlier_probes = std::max(counts_.earlier_probes, stored->probes);
    return;
  }
  GeneratorOptions options = file.dialect->generator_options();
  options.pairs_cap = options_.pairs_cap;
  const SeedRecord text = db_.With([&](Database& db) { return LoadSeed(db, seed); });
  const auto source = std::make_shared<Source>(*file.dialect, text.bytes, lane.type(), options,
                                               IsPacked(lane.type()));
  const CursorRecord fresh{.total = source->generator->size(),
                           .gaps = std::ssize(source->seed.gaps()),
                           .gaps_left_out = source->seed.gaps_left_out()};
  db_.With([&](Database& db) { CreateCursor(db, key, fresh); });

  const std::lock_guard lock(mutex_);
  const std::shared_ptr<Cursor> live = lane.FindLive(key);
  lane.Enqueue(live ? live
                    : std::make_shared<Cursor>(Cursor{key, &file, source, load().value_or(fresh)}));
}

void Sweeper::OpenFiles(Lane& lane, Judges& judges, std::unique_lock<std::mutex>& lock) {
  const Clock::time_point start = Clock::now();
  const std::vector<uint32_t> claimed = lane.ClaimFiles(supply_.files(), files_per_claim_);
  ++opening_;
  lock.unlock();
  const std::vector<FileSeeds> seeds = supply_.Open(judges, claimed);
  for (size_t i = 0; i < claimed.size(); ++i) {
    stop_.Check();
    for (const int64_t seed : SeedsFor(lane.type(), seeds[i]))
      OpenCursor(lane, supply_.files()[claimed[i]], seed);
  }
  const Program& formatter =
      judges.For(*supply_.files()[claimed[0]].dialect).tools().programs.formatter;
  lock.lock();
  --opening_;
  opened_.notify_all();
  lane.ChargeOpening(Since(start));
  if (formatter.driver == DriverKind::kBatch) {
    files_per_claim_ = std::min(2 * files_per_claim_, kMaxFilesPerClaim);
    job_time_ = std::max(job_time_, kStartUpsPerJob * formatter.launch);
  }
}

// Returns whether a hit opened a new group.
bool Sweeper::Commit(const Lane& lane, const Job& job, const std::vector<ChunkResult>& results,
                     Seconds time) {
  const std::string name(lane.type().name);
  bool found_new = false;
  db_.Transact([&](Database& db) {
    int64_t probes = 0;
    int64_t hits = 0;
    for (size_t i = 0; i < results.size(); ++i) {
      const Cursor& cursor = *job.cursors[i];
      const ChunkRecord chunk{cursor.key, job.chunks[i].begin, job.chunks[i].end,
                              time * job.work[i] / job.total_work};
      if (!StoreChunk(db, context_, chunk, results[i])) continue;
      probes += results[i].probes;
      hits += std::ssize(results[i].hits);
      StoreVisit(db, context_, name, cursor.file->name());
      for (const CoverageCell& cell : results[i].coverage) StoreCoverage(db, cursor.key.lane, cell);
      if (results[i].hits.empty()) continue;
      const SeedRecord seed = LoadSeed(db, cursor.key.seed);
      for (const Hit& hit : results[i].hits) found_new |= StoreHit(db, context_, seed, name, hit);
    }
    RecordActivity(db, context_, probes, hits, time);
  });
  return found_new;
}

bool Sweeper::Step(Judges& judges, Seconds longest) {
  std::unique_lock lock(mutex_);
  Job job;
  Lane* lane = nullptr;
  while (job.chunks.empty()) {
    stop_.Check();
    lane = PickLane();
    if (lane == nullptr && opening_ == 0) return false;
    if (lane == nullptr) {
      opened_.wait_for(lock, std::chrono::milliseconds(50));
      continue;
    }
    ++unfinished_;
    while (!lane->Fill(job, std::min(job_time_, longest)) && lane->has_files())
      OpenFiles(*lane, judges, lock);
    if (job.chunks.empty()) --unfinished_;
  }
  lock.unlock();

  const Clock::time_point start = Clock::now();
  const std::vector<ChunkResult> results = RunChunks(judges, job.chunks);
  judges.target().CheckUnchanged();
  const bool found_new = Commit(*lane, job, results, Since(start));

  lock.lock();
  --unfinished_;
  lane->ChargeJob(job, Since(start), found_new);
  for (const ChunkResult& result : results) {
    counts_.probes += result.probes;
    counts_.skipped += result.skipped;
    counts_.hits += std::ssize(result.hits);
    counts_.reference_failed += result.reference_failed;
  }
  return true;
}

bool Sweeper::IsComplete() const {
  const std::lock_guard lock(mutex_);
  return unfinished_ == 0 && std::ranges::none_of(lanes_, HasWork);
}

SweepCounts Sweeper::counts() const {
  const std::lock_guard lock(mutex_);
  SweepCounts counts = counts_;
  counts.files = supply_.counts();
  return counts;
}

}  // namespace fuzzd
