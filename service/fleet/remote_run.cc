#include "service/fleet/remote_run.h"

#include "generators/base/hash.h"
#include "service/fleet/blob_server.h"
#include "service/run/job.h"

namespace fuzzd {
namespace {

constexpr size_t kRecentSources = 64;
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
  const TargetLanguage* lang = target.FindLanguage(wanted.name);
  if (lang == nullptr || lang->language().profile().hash != wanted.profile_hash)
    Fail("its profile or grammar of {} differs; install the same build of fuzzd", wanted.name);
  const LanguageFacts own = FactsOf(*lang, stop);
  if (own.formatted_sample != wanted.formatted_sample) {
    const Outcome& sample = lang->programs(stop).of_sample;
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

RemoteRun::RemoteRun(const BlobCache& blobs, const std::string& setup_hash, const Stop& stop)
    : blobs_(blobs),
      stop_(stop),
      setup_(Decode<RunSetup>(blobs.Texts({setup_hash})[0])),
      target_(Unpack(setup_.build)),
      reader_(setup_.has_coverage ? CoverageReader::For(*target_, stop) : nullptr),
      pieces_([this](const TargetLanguage& lang) {
        return setup_.corpus_samples[lang.language().name()];
      }) {
  if (setup_.has_coverage && !reader_)
    Fail("{} tells its coverage only on the coordinator", setup_.target);
  if (setup_.against) target_->CompareWith(Unpack(*setup_.against));
  for (auto& [name, command] : setup_.settings.commands) {
    for (std::string& word : command) word = target_->pin().Relocate(word);
  }
  lanes_ = MakeLanes(setup_.settings);
  for (const LanguageFacts& facts : setup_.languages) Compare(*target_, facts, stop);
}

std::unique_ptr<Target> RemoteRun::Unpack(const ShippedBuild& build) const {
  Pin pin = Pin::FromToml(build.pin);
  for (PinnedFile& file : pin.files) {
    if (!file.kept && file.role != PinnedFile::Role::kRuntime) FindOwnCopy(pin, file);
  }
  blobs_.Assemble(pin);
  const TargetSpec spec =
      TargetSpec::Read(setup_.target, Table::Parse(build.spec, "the run's target"));
  Strings languages;
  for (const std::string& language : spec.languages) languages.push_back(pin.Locate(language));
  return std::make_unique<Target>(spec.With("languages = " + ToTomlList(languages)),
                                  std::move(pin));
}

std::shared_ptr<const Source> RemoteRun::SourceFor(const SweepOrder& order, const Lane& lane,
                                                   const ChunkOrder& chunk, std::string_view seed) {
  const std::string key = Join({lane.name, chunk.language, chunk.seed}, " ");
  std::unique_lock lock(mutex_);
  for (const auto& [known, source] : recent_sources_) {
    if (known == key) return source;
  }
  lock.unlock();
  const TargetLanguage* lang = target_->FindLanguage(chunk.language);
  if (lang == nullptr) Fail("{} does not format {}", setup_.target, chunk.language);
  std::shared_ptr<const Source> source =
      lane.Open({*lang, seed, order.packed,
                 [&](bool with_corpus) { return pieces_.For(*lang, with_corpus); }, &stop_});
  if (!source || source->size() != chunk.size || Sha256(source->seed()) != chunk.seed)
    Fail("the lane {} would make other {} probes there", lane.name, chunk.language);
  lock.lock();
  recent_sources_.emplace_front(key, source);
  size_t kept = 0;
  for (size_t bytes = 0;
       kept < std::min(recent_sources_.size(), kRecentSources) && bytes < kRecentSeedBytes;)
    bytes += recent_sources_[kept++].second->seed().size();
  recent_sources_.resize(kept);
  return source;
}

JobResult RemoteRun::Sweep(Judges& judges, const SweepOrder& order) {
  const auto named = std::ranges::find(lanes_, order.lane, &Lane::name);
  if (named == lanes_.end()) Fail("there is no lane '{}'", order.lane);
  const Lane& lane = **named;
  Strings seeds;
  for (const ChunkOrder& chunk : order.chunks) seeds.push_back(chunk.seed);
  seeds = lane.scope == Scope::kLanguage ? Strings(seeds.size()) : blobs_.Texts(seeds);
  std::vector<Chunk> chunks;
  chunks.reserve(order.chunks.size());
  for (const ChunkOrder& chunk : order.chunks)
    chunks.push_back({SourceFor(order, lane, chunk, seeds[chunks.size()]), chunk.begin, chunk.end});
  return RunJob(judges, reader_.get(), order.guidance, order.choice, chunks);
}

}  // namespace fuzzd
