// A generator is a pure function from an index to a probe of one seed.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "generators/probe/probe.h"
#include "generators/syntax/seed.h"
#include "generators/syntax/selector.h"

namespace fuzzd {

// Whitespace that a target reads on purpose, and that is therefore not varied.
struct WhitespaceRead {
  Variation variation = Variation::kNone;  // kNone stands for all that are made in one gap.
  Selector parent;                         // If not empty, only in gaps directly under these.
  Selector inside;                         // If not empty, only anywhere within these.
  Selector after;                          // If not empty, only right after these tokens.
};

struct GeneratorOptions {
  const RecipeBook* book = nullptr;
  std::vector<WhitespaceRead> reads;
  Strings verbatim_marks;  // A seed that holds one of these has code that is left as written.
  std::vector<Directive> directives;
  int margin = 80;
  int64_t pairs_cap = 400;  // Per declaration; 0 for no cap.
};

class Generator {
 public:
  virtual ~Generator() = default;

  virtual uint64_t size() const = 0;
  virtual Sites At(uint64_t index) const = 0;
  // Probes that got no index because their gap cannot hold them.
  virtual uint64_t illegal() const = 0;
};

// A generator whose probes, of one or two sites each, are listed up front.
class ProbeList : public Generator {
 public:
  explicit ProbeList(const Seed& seed) : seed_(seed) {}

  void Add(Site first, Site second = {});
  // Moves the probes of contexts that the seed has not shown before to the front.
  void PutNewContextsFirst();
  // Deals the probes out to their units in turn, so that neighbouring indices can share a pack.
  // The order within a unit stays.
  void Interleave();

  uint64_t size() const override { return entries_.size(); }
  Sites At(uint64_t index) const override;
  uint64_t illegal() const override { return illegal_; }

 private:
  // Compact, as a large seed has millions.
  struct Entry {
    uint32_t gap = 0;
    uint32_t second_gap = 0;
    uint32_t order = 0;
    uint8_t recipe = 0;
    uint8_t second_recipe = 0;
  };

  uint8_t Intern(const Recipe* recipe);

  const Seed& seed_;
  std::vector<const Recipe*> recipes_ = {nullptr};
  std::vector<Entry> entries_;
  uint64_t illegal_ = 0;
};

// Gives the probes of what `make` makes. If they are many, it keeps only those near the latest
// indices, and calls `make` again for others. Thread-safe.
std::unique_ptr<Generator> Windowed(std::function<std::unique_ptr<Generator>()> make);

}  // namespace fuzzd
