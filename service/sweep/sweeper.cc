#include "service/sweep/sweeper.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "generators/base/hash.h"
#include "generators/base/names.h"
#include "service/store/fleet.h"
#include "service/store/search.h"
#include "service/sweep/chunk.h"
#include "service/sweep/commit.h"
#include "service/sweep/plan.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxFilesPerClaim = 32;
// A job starts the target about twenty times, which should be a small part of it.
constexpr int kStartUpsPerJob = 300;
// Every hit is run alone on its whole seed, so small files are cheaper per probe.
constexpr uint32_t kSmallFileBytes = 8 << 10;
constexpr int64_t kMostUnshrunkAhead = 16;

bool HasWork(const Lane& lane) { return lane.has_open_cursor() || lane.has_unopened(); }

// A libFuzzer binary takes its seeds as they are, and lanes that write programs need none.
std::vector<CorpusFile> FilesFor(const Target& target, const std::vector<LaneKind>& kinds,
                                 const Strings& paths, const Stop& stop) {
  if (target.spec().libfuzzer || (paths.empty() && !ReadsFiles(kinds))) return {};
  return ListCorpus(target, paths, stop);
}

}  // namespace

Half ParseHalf(std::string_view name) {
  constexpr std::array<std::string_view, 3> kNames = {"both", "written", "formatted"};
  return ParseName<Half>("half", kNames, name);
}

Sweeper::Sweeper(SharedDatabase& db, const RunContext& context, const Variants& variants,
                 SweepOptions options, const Stop& stop)
    : db_(db),
      context_(context),
      target_(variants.target()),
      against_(variants.against()),
      options_(std::move(options)),
      stop_(stop),
      kinds_(ChooseLanes(target_, options_)),
      supply_(db, context, FilesFor(target_, kinds_, options_.paths, stop)),
      materials_([this](const Dialect& dialect) {
        return options_.paths.empty() ? Strings() : SampleOf(supply_.files(), dialect);
      }) {
  for (const LaneKind& kind : kinds_) {
    const std::vector<Choice> choices = ChoicesFor(target_, options_, kind);
    for (const Choice& choice : choices)
      AddLanes(kind, choice,
               static_cast<double>(kind.default_weight) / static_cast<double>(choices.size()));
  }
}

int64_t Sweeper::BytesOf(const Dialect& dialect) const {
  int64_t bytes = 0;
  for (const CorpusFile& file : supply_.files())
    bytes += file.dialect == &dialect ? file.size + 1 : 0;
  return bytes;
}

void Sweeper::AddLanes(const LaneKind& kind, const Choice& choice, double weight) {
  std::vector<const Dialect*> dialects;
  for (const auto& dialect : target_.dialects()) {
    if ((supply_.files().empty() || BytesOf(*dialect) > 0) &&
        kind.Objection(*dialect, options_.settings).empty())
      dialects.push_back(dialect.get());
  }
  if (kind.scope != Scope::kLanguage) {
    Lane& lane = lanes_.emplace_back(kind, choice, weight, OrderFor(kind));
    for (const Dialect* dialect : dialects) Register(lane, *dialect, BytesOf(*dialect));
    return;
  }
  for (size_t i = 0; i < dialects.size(); ++i) {
    Lane& lane = lanes_.emplace_back(kind, choice, weight / static_cast<double>(dialects.size()),
                                     *dialects[i]);
    // Their first steps are costly, so they come in one by one.
    lane.Delay(static_cast<double>(i + 1) / weight);
    Register(lane, *dialects[i], 0);
  }
}

void Sweeper::Register(Lane& lane, const Dialect& dialect, int64_t corpus_bytes) {
  const LaneKind& kind = lane.kind();
  const Profile& profile = dialect.language().profile();
  const std::string settings =
      fmt::format("version {}, profile {}, cap {}, against {}, options {}", kind.version,
                  profile.hash, kind.name == "pairs" ? options_.settings.pairs_cap : 0,
                  against_ == nullptr ? "none" : against_->build(), NameOf(lane.choice()));
  const int64_t id = RecordLane(
      db_.alone(), context_, {kind.name, profile.name, IsPacked(kind), settings, kind.is_endless},
      corpus_bytes);
  lane_ids_[{&lane, &dialect}] = id;
  ForEachCovered(db_.alone(), id, [&](const CoverageCell& cell) {
    lane.MarkTried(profile.name, cell.context, cell.kind);
  });
}

std::vector<uint32_t> Sweeper::OrderFor(const LaneKind& kind) {
  const std::optional<uint64_t>& seed = options_.settings.seed;
  std::map<uint64_t, int64_t> visits;
  if (!seed) visits = LoadVisits(db_.alone(), context_.target, kind.name);
  std::vector<std::tuple<int64_t, int, uint64_t>> ranks;
  for (const CorpusFile& file : supply_.files()) {
    const uint64_t hash = Hash64(file.name());
    const auto visit = visits.find(hash);
    ranks.emplace_back(visit == visits.end() ? 0 : visit->second,
                       std::bit_width(file.size / kSmallFileBytes), Mix(hash, seed.value_or(0)));
  }
  std::vector<uint32_t> order(ranks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](uint32_t index) { return ranks[index]; });
  return order;
}

bool Sweeper::IsAhead(const Lane& lane) {
  if (!lane.kind().is_endless || !options_.shrinks_along) return false;
  const FindingFilter backlog{.target = context_.target,
                              .standing = Standing::kOpen,
                              .shrunk = false,
                              .language = lane.dialect()->language().name(),
                              .lane = lane.kind().name};
  return db_.With([&](Database& db) { return CountFindings(db, backlog); }) > kMostUnshrunkAhead;
}

Lane* Sweeper::PickLane() {
  Lane* best = nullptr;
  for (Lane& lane : lanes_) {
    if (HasWork(lane) && (best == nullptr || lane.debt() < best->debt()) && !IsAhead(lane))
      best = &lane;
  }
  return best;
}

std::vector<int64_t> Sweeper::SeedsFor(const LaneKind& kind, const FileSeeds& seeds) const {
  std::vector<int64_t> ids = {seeds.written, seeds.derived};
  if (seeds.fate != Fate::kFormatted) {
    // The failure is one hit of the file as it is, and not one for each probe.
    if (kind.packs || kind.scope == Scope::kEachFile) ids[0] = 0;
  } else if (kind.scope == Scope::kEachFile) {
    ids[1] = 0;
  } else if (seeds.derived != 0 && options_.half != Half::kBoth) {
    ids[options_.half == Half::kWritten ? 1 : 0] = 0;
  }
  std::erase(ids, 0);
  return ids;
}

std::shared_ptr<const Source> Sweeper::MakeSource(const Lane& lane, const Dialect& dialect,
                                                  std::string_view seed) {
  return lane.kind().make({dialect, options_.settings, lane.kind().name, seed,
                           IsPacked(lane.kind()),
                           [&](bool with_corpus) { return materials_.For(dialect, with_corpus); },
                           options_.state, options_.paths, &stop_});
}

bool Sweeper::IsFinished(CursorKey key) {
  const std::optional<CursorRecord> stored =
      db_.With([&](Database& db) { return LoadCursor(db, key); });
  if (!stored || stored->position < stored->total) return false;
  const std::lock_guard lock(mutex_);
  counts_.earlier_probes = std::max(counts_.earlier_probes, stored->probes);
  return true;
}

// The cursor's record is that of one that is new.
void Sweeper::OpenCursor(Lane& lane, Cursor cursor) {
  db_.With([&](Database& db) { CreateCursor(db, cursor.key, cursor.record); });
  const std::lock_guard lock(mutex_);
  std::shared_ptr<Cursor> live = lane.FindLive(cursor.key);
  if (!live) {
    cursor.record =
        db_.With([&](Database& db) { return LoadCursor(db, cursor.key); }).value_or(cursor.record);
    const auto skip = [&](Database& db) { return SkipSetAside(db, cursor.key, cursor.record); };
    if (options_.skips_set_aside && db_.With(skip)) CountUnfinished(lane, 1);
    live = std::make_shared<Cursor>(std::move(cursor));
  }
  lane.Enqueue(live);
}

void Sweeper::OpenFiles(Lane& lane, Judges& judges, std::span<const uint32_t> claimed) {
  const std::vector<FileSeeds> seeds = supply_.Open(judges, claimed);
  for (size_t i = 0; i < claimed.size(); ++i) {
    stop_.Check();
    const CorpusFile& file = supply_.files()[claimed[i]];
    for (const int64_t seed : SeedsFor(lane.kind(), seeds[i])) {
      const CursorKey key{lane_ids_.at({&lane, file.dialect}), seed};
      if (IsFinished(key)) continue;
      Cursor cursor{key, &file,
                    MakeSource(lane, *file.dialect,
                               db_.With([&](Database& db) { return LoadSeed(db, seed); }).bytes)};
      cursor.record.total = cursor.source->size();
      if (const auto* probes = dynamic_cast<const ProbeSource*>(cursor.source.get())) {
        cursor.record.gaps = std::ssize(probes->parsed.gaps());
        cursor.record.gaps_left_out = probes->parsed.gaps_left_out();
      }
      OpenCursor(lane, std::move(cursor));
    }
  }
}

void Sweeper::OpenLanguage(Lane& lane, const Dialect& dialect) {
  const std::string& language = dialect.language().name();
  if (const Outcome& sample = dialect.programs(stop_).of_sample;
      !sample.ok() && !target_.spec().libfuzzer) {
    const std::string cause =
        fmt::format("{} fails on a trivial {} program ({}): {}", context_.target, language,
                    sample.ending, OneLine(FirstLine(sample.message), 200));
    if (!ReadsFiles(kinds_)) throw Error(cause);
    LogOnce("warning: no programs are written for it, as " + cause);
    return;
  }
  Cursor cursor{.source = MakeSource(lane, dialect, "")};
  if (!cursor.source) return;
  cursor.record.total = cursor.source->size();
  db_.Transact([&](Database& db) {
    cursor.key = {lane_ids_.at({&lane, &dialect}),
                  StoreStandIn(db, context_.build, language, std::string(cursor.source->seed()))};
    // A build that changes every night must not get the same modules every night.
    if (lane.kind().is_endless && !options_.settings.seed)
      cursor.record.position = FarthestPosition(db, context_.target, lane.kind().name, language);
  });
  if (!IsFinished(cursor.key)) OpenCursor(lane, std::move(cursor));
}

void Sweeper::Open(Lane& lane, Judges& judges, std::unique_lock<std::mutex>& lock) {
  const Clock::time_point start = Clock::now();
  const std::vector<uint32_t> claimed = lane.Claim(supply_.files(), files_per_claim_);
  const Dialect& dialect =
      lane.dialect() != nullptr ? *lane.dialect() : *supply_.files()[claimed[0]].dialect;
  ++opening_;
  if (lane.kind().is_endless) ++opening_endless_;
  lock.unlock();
  if (lane.dialect() != nullptr) {
    OpenLanguage(lane, dialect);
  } else {
    OpenFiles(lane, judges, claimed);
  }
  const Program& formatter = dialect.programs(stop_).formatter;
  lock.lock();
  --opening_;
  if (lane.kind().is_endless) --opening_endless_;
  opened_.notify_all();
  lane.ChargeOpening(Since(start));
  if (formatter.driver == DriverKind::kBatch) {
    files_per_claim_ = std::min(2 * files_per_claim_, kMaxFilesPerClaim);
    job_time_ = std::max(job_time_, kStartUpsPerJob * formatter.launch);
  }
  if (target_.spec().libfuzzer) job_time_ = options_.settings.slice;
}

void Sweeper::CountUnfinished(const Lane& lane, int64_t change) {
  if (!lane.kind().is_endless) unfinished_ += change;
}

std::optional<Job> Sweeper::Take(Workbench& bench, Seconds longest) {
  std::unique_lock lock(mutex_);
  while (true) {
    stop_.Check();
    Lane* lane = PickLane();
    if (lane == nullptr && opening_ == 0) return std::nullopt;
    if (lane == nullptr) {
      opened_.wait_for(lock, std::chrono::milliseconds(50));
      continue;
    }
    Job job{lane};
    CountUnfinished(*lane, 1);
    while (!lane->Fill(job, std::min(job_time_, longest)) && lane->has_unopened())
      Open(*lane, bench.For(context_.args), lock);
    CountUnfinished(*lane, job.CountIndices() - 1);
    if (!job.chunks.empty()) return job;
  }
}

void Sweeper::SetAside(const Job& job, const Strings& workers) {
  db_.Transact([&](Database& db) {
    for (size_t i = 0; i < job.chunks.size(); ++i)
      StoreSetAside(db, {job.cursors[i]->key, job.chunks[i].begin, job.chunks[i].end}, workers);
  });
  const std::lock_guard lock(mutex_);
  job.lane->Forget(job);
}

void Sweeper::Finish(const Job& job, std::span<const ChunkResult> results, Seconds time,
                     double speed, int crowd) {
  bool found_new = false;
  db_.Transact([&](Database& db) {
    found_new = CommitJob(db, context_, options_.state, job, results, time);
  });
  const std::lock_guard lock(mutex_);
  CountUnfinished(*job.lane, -job.CountIndices());
  job.lane->ChargeJob(job, time * speed, found_new, crowd);
  for (const ChunkResult& result : results) {
    counts_.probes += result.probes;
    counts_.skipped += result.skipped;
    counts_.quarantined += std::ssize(result.quarantined);
    counts_.hits += std::ssize(result.hits);
    counts_.reference_failed += result.reference_failed;
    counts_.edges.Add(result.edges);
  }
}

bool Sweeper::Sweeps(const Dialect& dialect) const {
  return std::ranges::any_of(lane_ids_,
                             [&](const auto& id) { return id.first.second == &dialect; });
}

bool Sweeper::IsComplete() const {
  const std::lock_guard lock(mutex_);
  return unfinished_ == 0 && std::ranges::none_of(lanes_, [](const Lane& lane) {
           return !lane.kind().is_endless && HasWork(lane);
         });
}

bool Sweeper::GoesOn() const {
  const std::lock_guard lock(mutex_);
  return opening_endless_ > 0 || std::ranges::any_of(lanes_, [](const Lane& lane) {
           return lane.kind().is_endless && HasWork(lane);
         });
}

SweepCounts Sweeper::counts() const {
  const std::lock_guard lock(mutex_);
  SweepCounts counts = counts_;
  if (ReadsFiles(kinds_)) counts.files = supply_.counts();
  return counts;
}

}  // namespace fuzzd
