#include "service/run/reach.h"

#include "generators/base/error.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

// Of the threads' time. Jobs read until they have taken the first together, and those of the guided
// lane until the second. The suspects of new findings are always read.
constexpr double kShareOfReading = 0.05;
constexpr double kMostShareOfReading = 0.08;
// With suspects. Those of an older pin wait at this.
constexpr double kShareOfAllReading = 0.15;
// So that the first jobs, which have the files as they are, can be read.
constexpr Seconds kAdvance(1.5);
constexpr Seconds kShortestSearch(0.4);
constexpr Seconds kLongestSearch(1);
constexpr Seconds kStoringInterval(2);

}  // namespace

Reach::Reach(SharedDatabase& db, const RunContext& context, std::unique_ptr<CoverageReader> reader,
             const Stop& stop)
    : db_(db),
      context_(context),
      reader_(std::move(reader)),
      code_(db, context.build, *reader_),
      locator_(db, context, *reader_, code_),
      changes_(context.reference ? CodeChanges::Since(*reader_->target().reference(),
                                                      *context.reference, db, *reader_, code_, stop)
                                 : nullptr),
      reach_(LoadReach(db.alone(), context.build)) {
  std::erase_if(reach_.files, [&](const auto& file) {
    const bool is_excluded = reader_->LeavesOut(file.first);
    if (is_excluded) ForgetReach(db.alone(), context.build, file.first);
    return is_excluded;
  });
  at_start_ = reach_.size();
  if (changes_) changed_ = changes_->InFilesOf(reach_);
}

bool Reach::HasTimeToSpare(Seconds worked) const {
  const std::lock_guard lock(mutex_);
  return reader_->time() + spent_elsewhere_ < kAdvance + kShareOfAllReading * worked;
}

Guidance Reach::GuidanceFor(const Lane& lane, bool keeps, bool is_alone, Seconds worked) const {
  const std::lock_guard lock(mutex_);
  const double share = lane.is_guided ? kMostShareOfReading : kShareOfReading;
  Seconds spare = kAdvance + share * worked - spent_in_jobs_;
  if (lane.is_guided && is_alone) spare = kLongestSearch;
  // A search that ends at once would only have paid for its start.
  if (spare < kShortestSearch) spare = {};
  const BlockSet wanted = changed_.Without(of_kept_);
  // The files are seeds already, so only what they run of a change is worth keeping.
  return {reach_, wanted, std::min(spare, kLongestSearch), keeps, lane.goes_first};
}

void Reach::Grow(const BlockSet& gain) {
  BlockSet news = gain.Without(reach_);
  std::erase_if(news.files, [&](const auto& file) {
    const auto& [name, blocks] = file;
    if (reader_->LeavesOut(name)) return true;
    const std::string trouble = TroubleWith([&, &name = name, &blocks = blocks] {
      if (const size_t count = code_.Get(name).blocks().size();
          !blocks.empty() && blocks.back() >= count)
        Fail("{}: its coverage names block {} of {}", name, blocks.back(), count);
    });
    if (trouble.empty()) return false;
    LogOnce(fmt::format("warning: a file of {} has no reach and no suspects: {}", context_.target,
                        trouble));
    reader_->LeaveOut(name);
    return true;
  });
  if (changes_) changed_ = changes_->InFilesOf(news);
  for (const auto& [name, blocks] : news.files) unstored_.insert(name);
  reach_.Add(news);
}

void Reach::Store() {
  if (unstored_.empty()) return;
  std::map<std::string, const CodeFile*> files;
  for (const std::string& name : unstored_) files[name] = &code_.Get(name);
  db_.Transact([&](Database& db) {
    for (const auto& [name, file] : files)
      StoreReach(db, context_.build, name, *file, reach_.files[name]);
    RecordReach(db, context_.build);
  });
  unstored_.clear();
  store_after_ = After(kStoringInterval);
}

std::vector<NewSeed> Reach::Add(const JobCoverage& coverage, bool is_of_this_process) {
  const std::lock_guard lock(mutex_);
  spent_in_jobs_ += coverage.time;
  if (!is_of_this_process) spent_elsewhere_ += coverage.time;
  try {
    Grow(coverage.gain);
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
    // The result came after the run's end, too late to ask about a new file.
  }
  std::vector<NewSeed> seeds;
  for (const auto& [language, text, gain] : coverage.kept) {
    // Another job may have found the same meanwhile.
    const BlockSet own = gain.Without(of_kept_);
    if (own.empty()) continue;
    of_kept_.Add(own);
    db_.Transact([&, &language = language, &text = text](Database& db) {
      std::optional<SeedRecord> seed = StoreKept(
          db, context_.target, reader_->target().FindLanguage(language)->language(), text);
      if (seed) seeds.push_back({std::move(*seed), !own.Within(changed_).empty()});
    });
  }
  kept_ += std::ssize(seeds);
  if (Clock::now() > store_after_) Store();
  return seeds;
}

ReachReport Reach::Finish() {
  const std::lock_guard lock(mutex_);
  try {
    reader_->Drain({}, true);
    Grow(reader_->ran());
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
    // What the jobs have reported is stored all the same.
  }
  Store();
  ReachReport report{.gained = static_cast<int64_t>(reach_.size() - at_start_),
                     .kept = kept_,
                     .reading = reader_->time() + spent_elsewhere_};
  if (const auto status = LoadReachStatus(db_.alone(), context_.target, context_.build))
    report.total = status->total;
  if (!changes_) return report;
  report.change = {.changed = static_cast<int64_t>(changed_.size()),
                   .never_loaded = changes_->FilesBeside(reach_)};
  for (const auto& [name, blocks] : changed_.Without(reach_).files) {
    for (const uint32_t block : blocks)
      report.change->never_run.push_back(code_.Get(name).PlaceOf(block));
  }
  return report;
}

}  // namespace fuzzd
