#include "service/fleet/blob_server.h"

#include <fstream>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/target/arguments.h"
#include "service/target/languages.h"
#include "service/target/worker_pool.h"

namespace fuzzd {
namespace {

constexpr std::streamsize kPieceBytes = 4 << 20;

// It would not work without the rest of its package.
bool BelongsToSystem(const Path& file) {
  static const Regex kSystem(R"(^/(usr|s?bin|lib\w*)/)");
  return kSystem.Finds(file.native());
}

std::vector<Path> FilesBesidePin(const TargetSpec& spec, const LaneSettings& settings) {
  Strings words = spec.Words();
  for (const auto& [name, command] : settings.commands)
    words.insert(words.end(), command.begin(), command.end());
  std::vector<Path> files;
  for (const std::string& word : words) {
    if (const std::optional<Path> file = FileIn(word); file && !BelongsToSystem(*file))
      files.push_back(*file);
  }
  for (const std::string& language : spec.languages) {
    for (const Path& file : FilesOfLanguage(language)) {
      if (!BelongsToSystem(file) || IsWithin(file, Path(language).parent_path()))
        files.push_back(file);
    }
  }
  return files;
}

}  // namespace

LanguageFacts FactsOf(const TargetLanguage& lang, const Stop& stop) {
  const Programs& programs = lang.programs(stop);
  const Outcome& sample = programs.of_sample;
  return {lang.language().name(), lang.language().profile().hash,
          sample.ok() ? std::optional(sample.output) : std::nullopt,
          programs.parsers.validator.has_value()};
}

BlobServer::BlobServer(const Target& target, Sweeper& sweeper, const Strings& more,
                       const Stop& stop)
    : sweeper_(sweeper) {
  RunSetup setup{.target = target.spec().name,
                 .build = Ship(target),
                 .settings = sweeper.settings(),
                 .has_coverage = target.workers().counted_files() != nullptr};
  if (target.reference() != nullptr) setup.against = Ship(*target.reference());
  for (const auto& lang : target.languages()) {
    const std::string& name = lang->language().name();
    if (!sweeper.Sweeps(*lang) && !Contains(more, name)) continue;
    setup.languages.push_back(FactsOf(*lang, stop));
    setup.corpus_samples[name] = sweeper.SampleOfCorpus(*lang);
  }
  setup_ = Encode(setup);
  setup_hash_ = Sha256(setup_);
}

ShippedBuild BlobServer::Ship(const Target& target) {
  Pin pin = target.pin();
  for (const PinnedFile& file : pin.files) {
    if (file.kept) files_[file.hash] = pin.KeptPath(file);
  }
  for (const Path& path : FilesBesidePin(target.spec(), sweeper_.settings())) {
    if (std::ranges::find(pin.files, path.native(), &PinnedFile::name) != pin.files.end()) continue;
    pin.files.push_back({PinnedFile::Role::kArgument, Absolute(path), path, HashFile(path), true});
    files_.emplace(pin.files.back().hash, path);
  }
  // Workers are sent their seeds, and the URL of a corpus may be a secret.
  return {target.spec().With("corpus = []").source.ToToml(), pin.ToToml()};
}

SweepOrder BlobServer::OrderFor(const Job& job) {
  const Lane& lane = job.queue->lane();
  SweepOrder order{lane.name, sweeper_.IsPacked(lane), job.choice, {}, sweeper_.GuidanceFor(job)};
  for (const auto& [source, begin, end] : job.chunks) {
    const std::string hash = Sha256(source->seed());
    order.chunks.push_back({source->lang().language().name(), hash, source->size(), begin, end});
    const std::lock_guard lock(mutex_);
    const auto [first, last] = seeds_.equal_range(hash);
    if (std::none_of(first, last, [&](const auto& one) { return one.second.lock() == source; }))
      seeds_.emplace(hash, source);
    if (seeds_.size() > 2 * seeds_after_tidying_) {
      std::erase_if(seeds_, [](const auto& one) { return one.second.expired(); });
      seeds_after_tidying_ = seeds_.size();
    }
  }
  return order;
}

std::string BlobServer::Text(const std::string& hash) const {
  if (hash == setup_hash_) return setup_;
  const std::lock_guard lock(mutex_);
  for (auto [seed, end] = seeds_.equal_range(hash); seed != end; ++seed) {
    if (const auto source = seed->second.lock()) return std::string(source->seed());
  }
  Fail<NotFound>("no open task has the seed {:.12}", hash);
}

std::string BlobServer::PieceOfFile(const std::string& hash, uint64_t offset) const {
  const auto file = files_.find(hash);
  if (file == files_.end()) Fail<NotFound>("the run has no file {:.12}", hash);
  std::ifstream stream(file->second, std::ios::binary);
  if (!stream) Fail<NotFound>("cannot read {}", file->second.string());
  std::string piece(kPieceBytes, '\0');
  stream.seekg(static_cast<std::streamoff>(offset)).read(piece.data(), kPieceBytes);
  piece.resize(stream.gcount());
  return piece;
}

}  // namespace fuzzd
