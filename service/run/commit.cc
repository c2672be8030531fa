#include "service/run/commit.h"

#include "service/oracle/hit.h"
#include "service/run/lane_queue.h"
#include "service/store/activity.h"
#include "service/store/hits.h"
#include "service/store/seeds.h"

namespace fuzzd {
namespace {

int StoreHits(Database& db, const RunContext& context, const std::string& lane,
              const Cursor& cursor, const std::vector<Hit>& hits) {
  if (hits.empty()) return 0;
  const TargetLanguage& lang = cursor.source->lang();
  const SeedRecord seed = LoadSeed(db, cursor.key.seed);
  const std::string path =
      cursor.file != nullptr ? seed.path : lane + lang.language().profile().extensions[0];
  int new_groups = 0;
  for (const Hit& hit : hits) {
    RunContext varied = context;
    varied.args = ArgsUnder(lang.spec(), ParseChoice(hit.label.options));
    const auto own_seed = [&] {
      return LoadSeed(db, StoreSeed(db, seed.language, Origin::kGenerated, path, *hit.seed));
    };
    new_groups += static_cast<int>(hit.seed ? StoreHit(db, varied, own_seed(), lane, hit)
                                            : StoreHit(db, varied, seed, lane, hit));
  }
  return new_groups;
}

constexpr ptrdiff_t kSamples = 20;

// Keeps a sample of the programs that the language rejected, each with a file that gives the
// reason.
void KeepQuarantined(const Path& state, const TargetLanguage& lang, const std::string& lane,
                     std::span<const Quarantined> programs) {
  const Profile& profile = lang.language().profile();
  const Path folder = QuarantineFolder(state) / AsFileName(profile.name) / AsFileName(lane);
  for (const Quarantined& program : programs) {
    MakeFolders(folder);
    if (std::distance(std::filesystem::directory_iterator(folder), {}) >= 2 * kSamples) return;
    const std::string name = AsFileName(program.label.Suffix());
    WriteFile(folder / (name + profile.extensions[0]), program.text);
    WriteFile(folder / (name + ".reason"), program.reason + "\n");
  }
}

}  // namespace

int CommitJob(Database& db, const RunContext& context, const Path& state, const Job& job,
              std::span<const ChunkResult> results, Seconds time) {
  const std::string& lane = job.queue->lane().name;
  int new_groups = 0;
  int64_t probes = 0;
  int64_t hits = 0;
  for (size_t i = 0; i < results.size(); ++i) {
    const Cursor& cursor = *job.cursors[i];
    const auto& [source, begin, end] = job.chunks[i];
    const ChunkResult& result = results[i];
    const ChunkRecord chunk{cursor.key, begin, end, time * source->WorkOf(end - begin) / job.work};
    if (!StoreChunk(db, context, chunk, result)) continue;
    probes += result.probes;
    hits += std::ssize(result.hits);
    if (cursor.file != nullptr && !cursor.file->is_kept)
      StoreVisit(db, context, lane, cursor.file->name());
    for (const CoverageCell& cell : result.coverage) StoreCoverage(db, cursor.key.lane, cell);
    KeepQuarantined(state, source->lang(), lane, result.quarantined);
    new_groups += StoreHits(db, context, lane, cursor, result.hits);
  }
  RecordActivity(db, context, probes, hits, time);
  return new_groups;
}

}  // namespace fuzzd
