// Runs chunks: a function from (pin, lane, range) to results. It knows nothing of SQLite.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "generators/pieces/seed_pieces.h"
#include "service/oracle/hit.h"
#include "service/oracle/judge.h"

namespace fuzzd {

struct CoverageCell {
  std::string context;
  std::string kind;
  bool failing = false;
};

// That of the probes of one kind in one context.
uint64_t GroundOf(std::string_view language, std::string_view context, std::string_view kind);

// The size of a lane that has no end.
inline constexpr uint64_t kEndless = UINT32_MAX;

// A program that a lane wrote and the language rejects.
struct Quarantined {
  Label label;
  std::string text;
  std::string reason;
};

// The code coverage that a libFuzzer binary reports.
struct Edges {
  std::optional<int64_t> at_start;  // That of the corpus when it was first loaded.
  std::optional<int64_t> at_end;

  void Add(const Edges& later);
};

struct ChunkResult {
  int64_t probes = 0;
  int64_t skipped = 0;
  int64_t reference_failed = 0;
  std::vector<Hit> hits;
  std::vector<CoverageCell> coverage;
  std::vector<Quarantined> quarantined;  // They count as skipped too.
  Edges edges;
};

// What a source is made from. It may keep only the language by reference.
struct SourceInput {
  const TargetLanguage& lang;
  std::string_view seed;  // For a lane that takes each seed in turn.
  bool packed = false;
  // Of the language's bundled seeds alone, or with a sample of the corpus.
  std::function<std::shared_ptr<const SeedPieces>(bool with_corpus)> pieces;
  const Stop* stop = nullptr;
  Path state;
  Strings paths;

  // One parse of a large seed is shared by all the lanes that are at work on it.
  std::shared_ptr<const Seed> ParsedSeed() const;
};

// Gives the judge of a language, under the arguments that a job runs with.
struct JudgeOf {
  Judges& judges;
  Strings args;

  Judge& operator()(const TargetLanguage& lang) const {
    return judges.For(lang.language().name(), args);
  }
};

class Source;

struct Chunk {
  std::shared_ptr<const Source> source;
  uint64_t begin = 0;
  uint64_t end = 0;
};

// One lane's probes of one seed, or of one language. Thread-safe.
class Source {
 public:
  explicit Source(const TargetLanguage& lang) : lang_(lang) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  const TargetLanguage& lang() const { return lang_; }
  virtual uint64_t size() const = 0;
  // The seed's text. For a lane without one, a text that changes whenever an index would give
  // another probe.
  virtual std::string_view seed() const = 0;

  // Where a step of about this much work ends, which may be past the size. Work is in bytes to
  // format.
  virtual uint64_t StepEnd(uint64_t begin, double work) const = 0;
  virtual double WorkOf(uint64_t indices) const = 0;

  // One result for each chunk. They are all of this source's lane.
  virtual std::vector<ChunkResult> RunAll(const JudgeOf& judge_of,
                                          std::span<const Chunk> chunks) const = 0;
  // For a source whose probes are sites in its seed; else null.
  virtual const Seed* parsed_seed() const { return nullptr; }
  // The same for probes that are alike, in any seed. Only for a lane that `has_ground`.
  virtual uint64_t GroundAt(uint64_t /*index*/) const { return 0; }

 private:
  const TargetLanguage& lang_;
};

// A source whose indices all cost about the same, and whose chunks run one by one.
class PacedSource : public Source {
 public:
  struct Pace {
    double work = 1;     // Of one index.
    uint64_t most = 1;   // Indices in one step.
    uint64_t block = 1;  // A step ends at a multiple of this.
  };

  PacedSource(const TargetLanguage& lang, Pace pace) : Source(lang), pace_(pace) {}

  uint64_t StepEnd(uint64_t begin, double work) const final;
  double WorkOf(uint64_t indices) const final { return pace_.work * static_cast<double>(indices); }
  std::vector<ChunkResult> RunAll(const JudgeOf& judge_of,
                                  std::span<const Chunk> chunks) const final;

 private:
  virtual ChunkResult Run(const JudgeOf& judge_of, uint64_t begin, uint64_t end) const = 0;

  const Pace pace_;
};

// The work of a small program in a pack.
inline constexpr double kBytesPerPackedProgram = 120;

// Of the inputs that are judged together.
inline constexpr size_t kMaxBatchBytes = 2 << 20;

}  // namespace fuzzd
