// Runs chunks: a function from (pin, lane, range) to results. It knows nothing of SQLite.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "service/oracle/judge.h"
#include "service/sources/material.h"
#include "service/sources/settings.h"
#include "service/store/records.h"

namespace fuzzd {

class Source;

struct Chunk {
  std::shared_ptr<const Source> source;
  uint64_t begin = 0;
  uint64_t end = 0;
};

// What a source may be made from. A source keeps only the first two by reference.
struct SourceInput {
  const Dialect& dialect;
  const LaneSettings& settings;
  std::string lane;
  std::string_view seed;  // For a lane that takes each seed in turn.
  bool packed = false;
  // The language's bundled seeds alone, or with a sample of the corpus.
  std::function<std::shared_ptr<const Material>(bool with_corpus)> material;
  Path state;
  Strings paths;
  const Stop* stop = nullptr;
};

// One lane's probes of one seed, or of one language. Thread-safe.
class Source {
 public:
  explicit Source(const Dialect& dialect) : dialect_(dialect) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  const Dialect& dialect() const { return dialect_; }
  virtual uint64_t size() const = 0;
  // The seed's text. For a lane without one, a text that changes whenever an index would give
  // another probe.
  virtual std::string_view seed() const = 0;

  // Where a step of about this much work ends, which may be past the size. Work is in bytes to
  // format.
  virtual uint64_t StepEnd(uint64_t begin, double work) const = 0;
  virtual double WorkOf(uint64_t indices) const = 0;

  // One result for each chunk. They are all of this source's lane.
  virtual std::vector<ChunkResult> RunAll(Judges& judges, std::span<const Chunk> chunks) const = 0;
  // Empty if the label names none of its probes, or if making that one takes the target.
  virtual std::optional<Case> Rebuild(const Label& /*label*/) const { return std::nullopt; }

 private:
  const Dialect& dialect_;
};

// A source whose indices all cost about the same, and whose chunks run one by one.
class PacedSource : public Source {
 public:
  struct Pace {
    double work = 1;    // Of one index.
    uint64_t most = 1;  // Indices in one step.
  };

  PacedSource(const Dialect& dialect, Pace pace) : Source(dialect), pace_(pace) {}

  uint64_t StepEnd(uint64_t begin, double work) const final;
  double WorkOf(uint64_t indices) const final { return pace_.work * static_cast<double>(indices); }
  std::vector<ChunkResult> RunAll(Judges& judges, std::span<const Chunk> chunks) const final;

 private:
  virtual ChunkResult Run(Judge& judge, uint64_t begin, uint64_t end) const = 0;

  const Pace pace_;
};

// What starting on a file costs a formatter, in bytes of source.
inline constexpr double kBytesPerFormat = 500;

}  // namespace fuzzd
