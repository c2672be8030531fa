#include "service/sweep/commit.h"

#include "service/store/activity.h"
#include "service/store/hits.h"
#include "service/store/seeds.h"
#include "service/sweep/lane.h"
#include "service/sweep/quarantine.h"

namespace fuzzd {
namespace {

bool StoreHits(Database& db, const RunContext& context, const std::string& lane,
               const Cursor& cursor, const std::vector<Hit>& hits) {
  if (hits.empty()) return false;
  const Dialect& dialect = cursor.source->dialect();
  const SeedRecord seed = LoadSeed(db, cursor.key.seed);
  const std::string path = lane + dialect.language().profile().extensions[0];
  bool found_new = false;
  for (const Hit& hit : hits) {
    RunContext varied = context;
    varied.args = dialect.spec().options.Apply(ParseChoice(hit.label.options), context.args);
    const auto own_seed = [&] {
      return LoadSeed(db, StoreSeed(db, seed.language, Origin::kGenerated, path, *hit.seed));
    };
    found_new |= hit.seed ? StoreHit(db, varied, own_seed(), lane, hit)
                          : StoreHit(db, varied, seed, lane, hit);
  }
  return found_new;
}

}  // namespace

bool CommitJob(Database& db, const RunContext& context, const Path& state, const Job& job,
               std::span<const ChunkResult> results, Seconds time) {
  const std::string& lane = job.lane->kind().name;
  bool found_new = false;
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
    if (cursor.file != nullptr) StoreVisit(db, context, lane, cursor.file->name());
    for (const CoverageCell& cell : result.coverage) StoreCoverage(db, cursor.key.lane, cell);
    KeepSome(state, source->dialect(), lane, result.quarantined);
    found_new |= StoreHits(db, context, lane, cursor, result.hits);
  }
  RecordActivity(db, context, probes, hits, time);
  return found_new;
}

}  // namespace fuzzd
