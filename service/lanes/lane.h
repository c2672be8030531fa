// A lane: its settings, what it suits, its probes, how a label is rebuilt, and by which relations
// its hits are judged and shrunk. Each is one file of this folder, and one name in table.cc.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "generators/base/table.h"
#include "service/lanes/source.h"
#include "service/oracle/relation.h"

namespace fuzzd {

// What users have chosen. docs/lanes.md explains each key.
struct LaneSettings {
  std::map<std::string, Table> tables;      // [lane.NAME], which that lane reads.
  std::map<std::string, Strings> commands;  // Of the users' own generators, with absolute paths.
  std::optional<uint64_t> seed;   // Fixes the order of the files, and names a series of programs.
  std::optional<uint32_t> count;  // Of programs, in place of any that a table gives.
  bool keeps_folders = false;

  Table Of(const std::string& lane) const {
    return tables.contains(lane) ? tables.at(lane) : Table();
  }
  // Lays keys over a lane's table.
  void Override(const std::string& lane, const std::string& toml) {
    tables[lane] = Table::Parse(toml, "the command line").Over(Of(lane));
  }
  uint32_t series() const {
    return static_cast<uint32_t>(seed.value_or(0) ^ (seed.value_or(0) >> 32));
  }
};

// What a lane has one cursor for.
enum class Scope : uint8_t { kEachSeed, kEachFile, kLanguage };

using TakeProgram = std::function<void(const std::string& file_name, const std::string& text)>;

// Immutable once it is made, and must outlive its sources.
class Lane {
 public:
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;
  virtual ~Lane() = default;

  // Why it does not suit the target in this language; empty if it does.
  virtual std::string Objection(const TargetLanguage& /*lang*/) const { return ""; }
  // All but the seed and the language that would make an index give another probe, unless
  // Source::seed() shows it.
  virtual std::string CursorKeyFor(const TargetLanguage& /*lang*/) const { return cursor_key; }
  // Null if there is nothing to make probes of.
  virtual std::unique_ptr<Source> Open(const SourceInput& input) const = 0;
  // The probe that a label names, whose offsets it may bring into their full form. Empty if there
  // is none, or if making it takes the target. `swept` holds Source::seed() of this lane's earlier
  // sources in the language, the newest first, if its scope is the language.
  virtual std::optional<Case> Rebuild(const SourceInput& /*input*/, Label& /*label*/,
                                      const Strings& /*swept*/) const {
    return std::nullopt;
  }
  // Writes its programs without a target.
  virtual void Export(const SeedPieces& /*seeds*/, const Stop& /*stop*/,
                      const TakeProgram& /*take*/) const {
    Fail("only the programs of the random and matrix lanes can be written out");
  }

  const std::string name;
  const LaneSettings settings;
  const Table table;
  const int weight;
  const Strings vary;  // The target's options to vary.

  // Raised whenever an index would give another probe. Only this lane's cursors start again.
  int version = 1;
  std::string cursor_key;  // The settings that do the same.
  Scope scope = Scope::kLanguage;
  bool packs = false;
  bool has_ground = false;  // Its probes that are unlike any so far can go first.
  bool goes_first = false;  // It takes each file whole, and before other lanes start.
  bool is_slow_to_start = false;
  bool varies_options = false;  // By itself.
  bool is_endless = false;
  bool is_guided = false;  // It needs coverage, and makes a run keep programs that reach new code.
  bool is_narrowed = false;                // To a part of its programs.
  bool runs_libfuzzer = false;             // Such a binary suits no other lane.
  std::optional<Seconds> job_time;         // If the sweep is not to choose it.
  std::vector<const Relation*> relations;  // Those that it defines.

 protected:
  Lane(std::string lane, LaneSettings all, int default_weight = 1)
      : name(std::move(lane)),
        settings(std::move(all)),
        table(settings.Of(name)),
        weight(static_cast<int>(table.Int("weight", default_weight, 0, 1000))),
        vary(table.List("vary")) {}
};

// Throws if the lane's table is wrong.
using LaneFactory = std::unique_ptr<Lane>(const LaneSettings& settings);

}  // namespace fuzzd
