#include "service/fleet/workshop.h"

#include "generators/base/hash.h"
#include "service/fleet/depot.h"
#include "service/sweep/job.h"

namespace fuzzd {
namespace {

constexpr size_t kRecentSources = 32;
constexpr size_t kRecentSeedBytes = 2 << 20;

// An interpreter may be installed elsewhere here.
void FindOwnCopy(Pin& pin, PinnedFile& file) {
  const bool is_interpreter = !pin.interpreter.empty() && file.name == pin.interpreter[0];
  std::vector<Path> places = {Path(file.name).is_absolute() ? Path(file.name) : file.path};
  if (is_interpreter) places.push_back(FindExecutable(Path(file.name).filename()).value_or(""));
  for (const Path& place : places) {
    if (!IsFile(place) || HashFile(place) != file.hash) continue;
    if (is_interpreter) pin.interpreter[0] = file.name = place;
    return;
  }
  Fail("the target's hash would not be {} here: {} {}, and is never copied", pin.ShortHash(),
       places[0].string(), std::ranges::any_of(places, IsFile) ? "differs" : "is missing");
}

void Compare(const Target& target, const LanguageFacts& wanted, const Stop& stop) {
  const Dialect* dialect = target.FindDialect(wanted.name);
  if (dialect == nullptr || dialect->language().profile().hash != wanted.profile_hash)
    Fail("its profile or grammar of {} differs; install the same build of fuzzd", wanted.name);
  const LanguageFacts own = FactsOf(*dialect, stop);
  if (own.formatted_sample != wanted.formatted_sample) {
    const Outcome& sample = dialect->programs(stop).of_sample;
    Fail("{} gives another answer to a trivial {} program there ({}); does it need more pin_files?",
         target.spec().name, wanted.name,
         sample.ok() ? "other output" : sample.ending + ": " + OneLine(sample.message, 200));
  }
  if (own.has_parser != wanted.has_parser) {
    Fail("the {} parser works only on the {}; install it on both", wanted.name,
         own.has_parser ? "worker" : "coordinator");
  }
}

}  // namespace

Workshop::Workshop(const Stash& stash, const std::string& kit_hash, const Stop& stop)
    : stash_(stash),
      stop_(stop),
      kit_(Decode<Kit>(stash.Texts({kit_hash})[0])),
      target_(Unpack(kit_.build)),
      against_(kit_.against ? Unpack(*kit_.against) : nullptr),
      variants_(*target_, against_.get()),
      materials_([this](const Dialect& dialect) {
        return kit_.corpus_samples[dialect.language().name()];
      }) {
  for (auto& [name, lane] : kit_.settings.commands) {
    for (std::string& word : lane.command) word = target_->pin().Relocate(word);
  }
  for (const LanguageFacts& facts : kit_.languages) Compare(*target_, facts, stop);
}

std::unique_ptr<Target> Workshop::Unpack(const ShippedBuild& build) const {
  Pin pin = Pin::FromToml(build.pin);
  for (PinnedFile& file : pin.files) {
    if (!file.kept && file.role != PinnedFile::Role::kRuntime) FindOwnCopy(pin, file);
  }
  stash_.Assemble(pin);
  const TargetSpec spec =
      TargetSpec::Read(kit_.target, Table::Parse(build.spec, "the run's target"));
  Strings languages;
  for (const std::string& language : spec.languages) languages.push_back(pin.Locate(language));
  return std::make_unique<Target>(spec.With("languages = " + ToTomlList(languages)),
                                  std::move(pin));
}

std::shared_ptr<const Source> Workshop::SourceFor(const SweepOrder& order, const LaneKind& kind,
                                                  const ChunkOrder& chunk, std::string_view seed) {
  const std::string key = Join({kind.name, chunk.language, chunk.seed}, " ");
  std::unique_lock lock(mutex_);
  for (const auto& [known, source] : recent_sources_) {
    if (known == key) return source;
  }
  lock.unlock();
  const Dialect* dialect = target_->FindDialect(chunk.language);
  if (dialect == nullptr) Fail("{} does not format {}", kit_.target, chunk.language);
  std::shared_ptr<const Source> source =
      kind.make({*dialect,
                 kit_.settings,
                 kind.name,
                 seed,
                 order.packed,
                 [&](bool with_corpus) { return materials_.For(*dialect, with_corpus); },
                 {},
                 {},
                 &stop_});
  if (!source || source->size() != chunk.size || Sha256(source->seed()) != chunk.seed)
    Fail("the lane {} would make other {} probes there", kind.name, chunk.language);
  lock.lock();
  recent_sources_.emplace_front(key, source);
  size_t kept = 0;
  for (size_t bytes = 0;
       kept < std::min(recent_sources_.size(), kRecentSources) && bytes < kRecentSeedBytes;)
    bytes += recent_sources_[kept++].second->seed().size();
  recent_sources_.resize(kept);
  return source;
}

std::vector<ChunkResult> Workshop::Sweep(Workbench& bench, const SweepOrder& order) {
  const LaneKind kind = FindLane(kit_.settings, order.lane);
  Strings seeds;
  for (const ChunkOrder& chunk : order.chunks) seeds.push_back(chunk.seed);
  seeds = kind.scope == Scope::kLanguage ? Strings(seeds.size()) : stash_.Texts(seeds);
  std::vector<Chunk> chunks;
  chunks.reserve(order.chunks.size());
  for (const ChunkOrder& chunk : order.chunks)
    chunks.push_back({SourceFor(order, kind, chunk, seeds[chunks.size()]), chunk.begin, chunk.end});
  return RunChunks(bench, order.choice, chunks);
}

}  // namespace fuzzd
