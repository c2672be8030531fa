#include "service/run/sweeper.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

#include "generators/base/hash.h"
#include "generators/base/names.h"
#include "service/run/commit.h"
#include "service/store/search.h"
#include "service/store/workers.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxFilesPerClaim = 32;
constexpr int kKeptPerFile = 2;
// A job starts the target about twenty times, which should be a small part of it.
constexpr int kStartUpsPerJob = 300;
// Every hit is run alone on its whole seed, so small files are cheaper per probe.
constexpr uint32_t kSmallFileBytes = 8 << 10;
// Groups that wait, for a lane with no end in one language, and for any other.
constexpr int64_t kMostUnshrunkAhead = 16;
constexpr int64_t kMostUnshrunkOfLane = 128;

bool HasWork(const LaneQueue& queue) { return queue.has_open_cursor() || queue.has_unopened(); }

// A libFuzzer binary takes its seeds as they are, and lanes that write programs need none.
std::vector<CorpusFile> FilesFor(const Target& target, const Lanes& lanes, const Strings& paths,
                                 const Stop& stop) {
  if (target.spec().libfuzzer || (paths.empty() && !ReadsFiles(lanes))) return {};
  return ListCorpus(target, paths, stop);
}

}  // namespace

Sweeper::Sweeper(Session& session, SweepOptions options)
    : db_(session.db()),
      context_(session.context()),
      target_(session.target()),
      explainer_(session.explainer()),
      reach_(session.reach()),
      state_(session.state()),
      options_(std::move(options)),
      stop_(session.stop()),
      lanes_(ChooseLanes(target_, options_, reach_ != nullptr)),
      supply_(db_, context_, FilesFor(target_, lanes_, options_.paths, stop_)),
      pieces_([this](const TargetLanguage& lang) {
        return options_.paths.empty() ? Strings() : SampleOf(supply_.files(), lang);
      }) {
  LoadKeptPrograms();
  for (const auto& lane : lanes_) {
    const std::vector<Choice> choices = ChoicesFor(target_, options_, *lane);
    for (const Choice& choice : choices)
      AddQueues(*lane, choice, std::max(lane->weight, 1) / static_cast<double>(choices.size()));
  }
}

// Someone who names files and leaves the guided lane out wants only those files swept.
void Sweeper::LoadKeptPrograms() {
  if (reach_ == nullptr || (!options_.paths.empty() && !IsGuided(lanes_))) return;
  for (const SeedRecord& seed : LoadKept(db_.alone(), context_.target)) {
    const TargetLanguage* lang = target_.FindLanguage(seed.language);
    if (lang != nullptr && BytesOf(*lang) > 0) kept_.push_back(supply_.AddKept(*lang, seed));
  }
}

void Sweeper::AddKept(const std::vector<NewSeed>& seeds) {
  for (const auto& [seed, runs_changed_code] : seeds) {
    const TargetLanguage* lang = target_.FindLanguage(seed.language);
    const Portion portion = supply_.AddKept(*lang, seed);
    for (LaneQueue& queue : queues_) {
      if (queue.lang() == nullptr && !queue.lane().goes_first && lane_ids_.contains({&queue, lang}))
        queue.Insert(portion, runs_changed_code);
    }
  }
}

int64_t Sweeper::BytesOf(const TargetLanguage& lang) const {
  int64_t bytes = 0;
  for (const CorpusFile& file : supply_.files()) bytes += file.lang == &lang ? file.size + 1 : 0;
  return bytes;
}

void Sweeper::AddQueues(const Lane& lane, const Choice& choice, double weight) {
  std::vector<const TargetLanguage*> langs;
  for (const auto& lang : target_.languages()) {
    if ((supply_.files().empty() || BytesOf(*lang) > 0) && ObjectionTo(lane, *lang).empty())
      langs.push_back(lang.get());
  }
  if (lane.scope != Scope::kLanguage) {
    LaneQueue& queue =
        queues_.emplace_back(lane, choice, weight, OrderFor(lane), options_.end.has_value());
    for (const TargetLanguage* lang : langs) Register(queue, *lang, BytesOf(*lang));
    return;
  }
  for (size_t i = 0; i < langs.size(); ++i) {
    LaneQueue& queue =
        queues_.emplace_back(lane, choice, weight / static_cast<double>(langs.size()), *langs[i]);
    // They come in one by one, and the later the more their first steps cost.
    queue.share().Delay(static_cast<double>(i + 1) * (lane.is_slow_to_start ? 2 : 0.25) / weight);
    Register(queue, *langs[i], 0);
  }
}

void Sweeper::Register(LaneQueue& queue, const TargetLanguage& lang, int64_t corpus_bytes) {
  const Lane& lane = queue.lane();
  const Profile& profile = lang.language().profile();
  const Target* reference = target_.reference();
  const std::string settings =
      fmt::format("version {}, profile {}, {}, against {}, options {}", lane.version, profile.hash,
                  lane.CursorKeyFor(lang), reference == nullptr ? "none" : reference->build(),
                  NameOf(queue.choice()));
  const int64_t id = RecordLane(
      db_.alone(), context_, {lane.name, profile.name, IsPacked(lane), settings, lane.is_endless},
      corpus_bytes);
  lane_ids_[{&queue, &lang}] = id;
  ForEachCovered(db_.alone(), id, [&](const CoverageCell& cell) {
    queue.MarkTried(GroundOf(profile.name, cell.context, cell.kind));
  });
}

std::vector<Portion> Sweeper::OrderFor(const Lane& lane) {
  const std::optional<uint64_t>& seed = options_.settings.seed;
  std::map<uint64_t, int64_t> visits;
  if (!seed) visits = LoadVisits(db_.alone(), context_.target, lane.name);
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
  // A kept program is a statement or two, so several come for each file.
  std::vector<Portion> portions;
  auto kept = kept_.begin();
  for (const uint32_t file : order) {
    portions.push_back({file});
    for (int i = 0; i < kKeptPerFile && kept != kept_.end(); ++i) portions.push_back(*kept++);
  }
  portions.insert(portions.end(), kept, kept_.end());
  return portions;
}

bool Sweeper::IsAhead(const LaneQueue& queue) {
  const bool is_endless = queue.lane().is_endless;

  if (!(is_endless ? options_.shrinks_along : options_.keeps_up)) return false;
  const FindingFilter backlog{
      .target = context_.target,
      .standing = Standing::kOpen,
      .shrunk = false,
      .language = is_endless && queue.lang() != nullptr ? queue.lang()->language().name() : "",
      .lane = queue.lane().name};
  return db_.With([&](Database& db) { return CountFindings(db, backlog); }) >
         (is_endless ? kMostUnshrunkAhead : kMostUnshrunkOfLane);
}

bool Sweeper::GoesFirst(const LaneQueue& queue) const {
  // A change most often shows in a file as it is.
  const double share = context_.reference ? 0.9 : 0.5;
  return queue.lane().goes_first && queue.choice().empty() && queue.is_in_first_pass() &&
         HasWork(queue) && Since(start_) < (options_.end.value_or(start_) - start_) * share;
}

bool Sweeper::IsGoingOverFiles() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(queues_, [this](const LaneQueue& queue) { return GoesFirst(queue); });
}

LaneQueue* Sweeper::PickQueue() {
  LaneQueue* best = nullptr;
  for (LaneQueue& queue : queues_) {
    if (GoesFirst(queue)) return &queue;
    if (HasWork(queue) && (best == nullptr || queue.debt() < best->debt()) && !IsAhead(queue))
      best = &queue;
  }
  return best;
}

std::vector<int64_t> Sweeper::SeedsFor(const Lane& lane, const FileSeeds& seeds) const {
  std::vector<int64_t> ids = {seeds.written, seeds.derived};
  if (seeds.fate != Fate::kFormatted) {
    // The failure is one hit of the file as it is, and not one for each probe.
    if (lane.packs || lane.scope == Scope::kEachFile) ids[0] = 0;
  } else if (lane.scope == Scope::kEachFile) {
    ids[1] = 0;
  } else if (seeds.derived != 0 && options_.half != Half::kBoth) {
    ids[options_.half == Half::kWritten ? 1 : 0] = 0;
  }
  std::erase(ids, 0);
  return ids;
}

std::shared_ptr<const Source> Sweeper::MakeSource(const LaneQueue& queue,
                                                  const TargetLanguage& lang,
                                                  std::string_view seed) {
  return queue.lane().Open({lang, seed, IsPacked(queue.lane()),
                            [&](bool with_corpus) { return pieces_.For(lang, with_corpus); },
                            &stop_, state_, options_.paths});
}

bool Sweeper::IsFinished(const Lane& lane, CursorKey key) {
  const std::optional<CursorRecord> stored =
      db_.With([&](Database& db) { return LoadCursor(db, key); });
  if (!stored || stored->position < stored->total) return false;
  const std::lock_guard lock(mutex_);
  made_[lane.name].is_done_before |= stored->probes > 0;
  counts_.earlier_probes = std::max(counts_.earlier_probes, stored->probes);
  return true;
}

// The cursor's record is that of one that is new.
void Sweeper::OpenCursor(LaneQueue& queue, Cursor cursor) {
  db_.With([&](Database& db) { CreateCursor(db, cursor.key, cursor.record); });
  const std::lock_guard lock(mutex_);
  std::shared_ptr<Cursor> live = queue.FindLive(cursor.key);
  if (!live) {
    cursor.record =
        db_.With([&](Database& db) { return LoadCursor(db, cursor.key); }).value_or(cursor.record);
    const auto skip = [&](Database& db) { return SkipSetAside(db, cursor.key, cursor.record); };
    if (options_.skips_set_aside && db_.With(skip)) CountUnfinished(queue, 1);
    live = std::make_shared<Cursor>(std::move(cursor));
  }
  has_varied_ |= !live->choice.empty();
  queue.Enqueue(live);
}

// A preset has the options of many releases. Any other that is refused is the user's mistake.
Choice Sweeper::ChoiceOf(const LaneQueue& queue, Judges& judges, const TargetLanguage& lang) {
  return target_.spec().source.Has("preset") ? supply_.Accepted(judges, lang, queue.choice())
                                             : queue.choice();
}

void Sweeper::OpenSeed(LaneQueue& queue, const CorpusFile& file, int64_t seed, Choice choice) {
  const CursorKey key{lane_ids_.at({&queue, file.lang}), seed};
  if (const std::lock_guard lock(mutex_); const std::shared_ptr<Cursor> live = queue.FindLive(key))
    return queue.Enqueue(live);
  if (IsFinished(queue.lane(), key)) return;
  const std::string text = db_.With([&](Database& db) { return LoadSeed(db, seed); }).bytes;
  Cursor cursor{key, &file, MakeSource(queue, *file.lang, text), std::move(choice)};
  cursor.record.total = cursor.source->size();
  if (const Seed* parsed = cursor.source->parsed_seed()) {
    cursor.record.gaps = std::ssize(parsed->gaps());
    cursor.record.gaps_left_out = parsed->gaps_left_out();
  }
  OpenCursor(queue, std::move(cursor));
}

void Sweeper::OpenFiles(LaneQueue& queue, Judges& judges, std::vector<Portion> claimed,
                        bool only_one_seed) {
  // A lane may suit only some of the target's languages.
  std::erase_if(claimed, [&](Portion portion) {
    return !lane_ids_.contains({&queue, supply_.file(portion.file).lang});
  });
  for (Portion& portion : claimed) {
    if (portion.section != 0 || queue.lane().goes_first) continue;
    // The lanes start in different sections.
    std::vector<Portion> sections = supply_.Cut(portion.file);
    std::ranges::rotate(
        sections,
        sections.begin() +
            static_cast<ptrdiff_t>(Hash64(queue.lane().name, portion.file) % sections.size()));
    portion = sections[0];
    const std::lock_guard lock(mutex_);
    queue.PutOff(std::span(sections).subspan(1));
  }
  const std::vector<FileSeeds> seeds = supply_.Open(judges, claimed);
  for (size_t i = 0; i < claimed.size(); ++i) {
    stop_.Check();
    const CorpusFile& file = supply_.file(claimed[i].file);
    Choice choice = ChoiceOf(queue, judges, *file.lang);
    choice.insert(seeds[i].choice.begin(), seeds[i].choice.end());
    for (const int64_t seed : SeedsFor(queue.lane(), seeds[i])) {
      OpenSeed(queue, file, seed, choice);
      if (only_one_seed) break;
    }
  }
}

void Sweeper::OpenLanguage(LaneQueue& queue, Judges& judges, const TargetLanguage& lang) {
  const std::string& language = lang.language().name();
  if (const Outcome& sample = lang.programs(stop_).of_sample;
      !sample.ok() && !target_.spec().libfuzzer) {
    const std::string cause =
        fmt::format("{} fails on a trivial {} program ({}): {}", context_.target, language,
                    sample.ending, OneLine(FirstLine(sample.message), 200));
    if (!ReadsFiles(lanes_)) throw Error(cause);
    LogOnce("warning: no programs are written for it, as " + cause);
    return;
  }
  Cursor cursor{.source = MakeSource(queue, lang, ""), .choice = ChoiceOf(queue, judges, lang)};
  if (!cursor.source) return;
  cursor.record.total = cursor.source->size();
  db_.Transact([&](Database& db) {
    cursor.key = {lane_ids_.at({&queue, &lang}),
                  StoreStandIn(db, context_.build, queue.lane(), language,
                               std::string(cursor.source->seed()))};
    // A build that changes every night must not get the same modules every night.
    if (queue.lane().is_endless && !options_.settings.seed)
      cursor.record.position = FarthestPosition(db, context_.target, queue.lane().name, language);
  });
  if (!IsFinished(queue.lane(), cursor.key)) OpenCursor(queue, std::move(cursor));
}

void Sweeper::Open(LaneQueue& queue, Judges& judges, std::unique_lock<std::mutex>& lock) {
  const Clock::time_point start = Clock::now();
  const std::vector<Portion> claimed = queue.Claim(supply_.files(), files_per_claim_);
  const bool only_one_seed = queue.is_in_first_pass();
  const TargetLanguage& lang =
      queue.lang() != nullptr ? *queue.lang() : *supply_.file(claimed[0].file).lang;
  ++opening_;
  if (queue.lane().is_endless) ++opening_endless_;
  lock.unlock();
  if (queue.lang() != nullptr) {
    OpenLanguage(queue, judges, lang);
  } else {
    OpenFiles(queue, judges, claimed, only_one_seed);
  }
  const Program& formatter = lang.programs(stop_).formatter;
  lock.lock();
  --opening_;
  if (queue.lane().is_endless) --opening_endless_;
  opened_.notify_all();
  queue.ChargeOpening(Since(start));
  if (formatter.driver == DriverKind::kBatch) {
    files_per_claim_ = std::min(2 * files_per_claim_, kMaxFilesPerClaim);
    job_time_ = std::max(job_time_, kStartUpsPerJob * formatter.launch);
  }
  job_time_ = queue.lane().job_time.value_or(job_time_);
}

void Sweeper::CountUnfinished(const LaneQueue& queue, int64_t change) {
  if (!queue.lane().is_endless) unfinished_ += change;
}

std::optional<Job> Sweeper::Take(Judges& judges, Seconds longest) {
  std::unique_lock lock(mutex_);
  while (true) {
    stop_.Check();
    LaneQueue* queue = PickQueue();
    if (queue == nullptr && opening_ == 0) return std::nullopt;
    if (queue == nullptr) {
      opened_.wait_for(lock, std::chrono::milliseconds(50));
      continue;
    }
    Job job{queue};
    CountUnfinished(*queue, 1);
    // Opening a file formats it, which may take longer than its probes do.
    const Clock::time_point enough = After(std::min(job_time_, longest));
    while (!queue->Fill(job, std::min(job_time_, longest)) && queue->has_unopened()) {
      Open(*queue, judges, lock);
      if (Clock::now() > enough && (!job.chunks.empty() || !queue->has_open_cursor())) break;
    }
    CountUnfinished(*queue, job.CountIndices() - 1);
    if (!job.chunks.empty()) return job;
  }
}

void Sweeper::SetAside(const Job& job, const Strings& workers) {
  db_.Transact([&](Database& db) {
    for (size_t i = 0; i < job.chunks.size(); ++i)
      StoreSetAside(db, {job.cursors[i]->key, job.chunks[i].begin, job.chunks[i].end}, workers);
  });
  const std::lock_guard lock(mutex_);
  job.queue->Forget(job);
}

void Sweeper::Run(Judges& judges, const Job& job) {
  const Clock::time_point start = Clock::now();
  JobResult result = RunJob(judges, reach_ != nullptr ? &reach_->reader() : nullptr,
                            GuidanceFor(job), job.choice, job.chunks);
  Finish(job, std::move(result), Since(start));
}

Guidance Sweeper::GuidanceFor(const Job& job) const {
  return reach_ != nullptr ? reach_->GuidanceFor(job.queue->lane(), IsGuided(lanes_),
                                                 lanes_.size() == 1, TimeWorked())
                           : Guidance();
}

void Sweeper::Finish(const Job& job, JobResult result, Seconds time, double speed, int crowd) {
  std::vector<ChunkResult>& results = result.chunks;
  for (size_t i = 0; i < results.size(); ++i) {
    const Source& source = *job.chunks[i].source;
    std::erase_if(results[i].hits,
                  [&](const Hit& hit) { return target_.spec().HasOff(hit.violation.oracle); });
    for (Hit& hit : results[i].hits) {
      explainer_.Admit(hit, hit.seed ? *hit.seed : source.seed(), source.lang().language().name(),
                       ArgsUnder(target_.spec(), ParseChoice(hit.label.options)));
    }
  }
  int new_groups = 0;
  db_.Transact(
      [&](Database& db) { new_groups = CommitJob(db, context_, state_, job, results, time); });
  const std::vector<NewSeed> kept =
      reach_ != nullptr ? reach_->Add(result.coverage, crowd == 0) : std::vector<NewSeed>();
  const std::lock_guard lock(mutex_);
  AddKept(kept);
  CountUnfinished(*job.queue, -job.CountIndices());
  job.queue->ChargeJob(job, (time - result.coverage.time) * speed, std::max(crowd, 1));
  if (job.queue->lane().is_guided) job.queue->share().Charge(result.coverage.time);
  job.queue->share().Charge(new_groups * time_per_group_);
  counts_.time += time;
  for (const ChunkResult& one : results) {
    made_[job.queue->lane().name].probes += one.probes;
    made_[job.queue->lane().name].skipped += one.skipped;
    counts_.probes += one.probes;
    counts_.skipped += one.skipped;
    counts_.quarantined += std::ssize(one.quarantined);
    counts_.hits += std::ssize(one.hits);
    counts_.reference_failed += one.reference_failed;
    counts_.edges.Add(one.edges);
  }
}

void Sweeper::SetTimePerGroup(Seconds time) {
  const std::lock_guard lock(mutex_);
  time_per_group_ = time;
}

void Sweeper::SetOtherTime(Seconds time) {
  const std::lock_guard lock(mutex_);
  other_time_ = time;
}

Seconds Sweeper::TimeWorked() const {
  const std::lock_guard lock(mutex_);
  return counts_.time + other_time_;
}

void Sweeper::Reward(const std::vector<Discovery>& discoveries) {
  const std::lock_guard lock(mutex_);
  for (const Discovery& one : discoveries) {
    const auto led_to_it = [&](const LaneQueue& queue) {
      return queue.lane().name == one.lane &&
             (queue.lang() == nullptr || queue.lang()->language().name() == one.language);
    };
    const auto sharers = static_cast<double>(std::ranges::count_if(queues_, led_to_it));
    for (LaneQueue& queue : queues_) {
      if (led_to_it(queue)) queue.share().Reward(one.Worth() / sharers);
    }
  }
  Yield all;
  for (LaneQueue& queue : queues_) {
    all.worth += queue.share().yield().worth;
    all.time += queue.share().yield().time;
  }
  for (LaneQueue& queue : queues_) queue.share().CompareWith(all);
}

bool Sweeper::VariesOptions() const {
  const std::lock_guard lock(mutex_);
  return has_varied_ || std::ranges::any_of(queues_, [](const LaneQueue& queue) {
           return queue.lane().varies_options || !queue.choice().empty();
         });
}

bool Sweeper::Sweeps(const TargetLanguage& lang) const {
  return std::ranges::any_of(lane_ids_, [&](const auto& id) { return id.first.second == &lang; });
}

bool Sweeper::IsComplete() const {
  const std::lock_guard lock(mutex_);
  return unfinished_ == 0 && std::ranges::none_of(queues_, [](const LaneQueue& queue) {
           return !queue.lane().is_endless && HasWork(queue);
         });
}

bool Sweeper::HasMore() const {
  const std::lock_guard lock(mutex_);
  return opening_endless_ > 0 || std::ranges::any_of(queues_, HasWork);
}

bool Sweeper::GoesOn() const {
  const std::lock_guard lock(mutex_);
  return opening_endless_ > 0 || std::ranges::any_of(queues_, [](const LaneQueue& queue) {
           return queue.lane().is_endless && HasWork(queue);
         });
}

std::string Sweeper::WhyIdle(const Lane& lane) const {
  const Made made = made_.contains(lane.name) ? made_.at(lane.name) : Made();
  if (made.probes > 0) return "";
  if (made.skipped > 0) return "all that it made was invalid, or had a seed that fails";
  const auto goes_on = [&](const LaneQueue& queue) {
    return &queue.lane() == &lane && HasWork(queue);
  };
  if (std::ranges::any_of(queues_, goes_on)) return "the run ended before its turn";
  if (made.is_done_before) return "earlier runs have made them all";
  return lane.scope == Scope::kLanguage ? "the seeds and the vocabulary give it nothing to write"
                                        : "the files have no place for its probes";
}

SweepCounts Sweeper::counts() const {
  const std::lock_guard lock(mutex_);
  SweepCounts counts = counts_;
  if (ReadsFiles(lanes_)) counts.files = supply_.counts();
  counts.idle_lanes = LanesLeftOut(target_, options_, lanes_);
  for (const auto& lane : lanes_) {
    if (std::string why = WhyIdle(*lane); !why.empty())
      counts.idle_lanes[lane->name] = std::move(why);
  }
  return counts;
}

}  // namespace fuzzd
