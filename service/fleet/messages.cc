#include "service/fleet/messages.h"

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/chrono.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>

#include "generators/base/error.h"
#include "service/fleet/presence.h"
#include "service/lanes/table.h"

// The binding does not compile unless it names every field.
#define FUZZD_FIELDS(Type, ...)                    \
  template <typename Archive>                      \
  void serialize(Archive& archive, Type& object) { \
    auto& [__VA_ARGS__] = object;                  \
    SerializeFields(archive, __VA_ARGS__);         \
  }

// NOLINTBEGIN(misc-use-internal-linkage,readability-identifier-naming): cereal looks these up.
namespace fuzzd {

// A relation travels as its name, and a table as its text.
struct RelationField {
  const Relation*& relation;
};
template <typename Archive>
std::string save_minimal(const Archive& /*archive*/, const RelationField& field) {
  return std::string(field.relation->name);
}
template <typename Archive>
void load_minimal(const Archive& /*archive*/, RelationField& field, const std::string& name) {
  field.relation = ParseRelation(name);
}
template <typename Archive>
std::string save_minimal(const Archive& /*archive*/, const Table& table) {
  return table.ToToml();
}
template <typename Archive>
void load_minimal(const Archive& /*archive*/, Table& table, const std::string& text) {
  table = Table::Parse(text, "the run's settings");
}

template <typename Archive, typename... Fields>
void SerializeFields(Archive& archive, Fields&... fields) {
  const auto one = [&]<typename Field>(Field& field) {
    if constexpr (std::is_same_v<Field, const Relation*>) {
      archive(RelationField{field});
    } else {
      archive(field);
    }
  };
  (one(fields), ...);
}

FUZZD_FIELDS(Span, begin, end)
FUZZD_FIELDS(Edit, span, text)
FUZZD_FIELDS(Label, path, hash, kind, offsets, options)
FUZZD_FIELDS(Spot, code, markers)
FUZZD_FIELDS(LayoutSymptom, kind, before, after, comment_left, comment_right)
FUZZD_FIELDS(Violation, oracle, detail, note, detail_names_cause, spots, layout, flipped, grows,
             gives_up, general_cause)
FUZZD_FIELDS(Hit, label, edits, relation, violation, context, group, seed, growth, id, finding,
             target, language, args)
FUZZD_FIELDS(CoverageCell, context, kind, failing)
FUZZD_FIELDS(Quarantined, label, text, reason)
FUZZD_FIELDS(Edges, at_start, at_end)
FUZZD_FIELDS(ChunkResult, probes, skipped, reference_failed, hits, coverage, quarantined, edges)

FUZZD_FIELDS(BlockSet, files)
FUZZD_FIELDS(Guidance, reach, wanted, allowance, keeps, keeps_only_wanted)
FUZZD_FIELDS(KeptProgram, language, text, gain)
FUZZD_FIELDS(JobCoverage, gain, kept, time)
FUZZD_FIELDS(JobResult, chunks, coverage)

FUZZD_FIELDS(FailingCase, input, to_twin, relation, uses_twin)
FUZZD_FIELDS(GapPlace, left, right, parent)
FUZZD_FIELDS(Pattern::Gap, offset, forms, mark)
FUZZD_FIELDS(Pattern, scope, symptom, gaps, other_gaps, place, core, core_kind, may_nest, any,
             is_wide, probe_is_loose, text)
FUZZD_FIELDS(KnownPattern, finding, languages, args, reproduction, pattern)
FUZZD_FIELDS(ShrinkOrder, hits, known)
FUZZD_FIELDS(Reduction, failing, violation, validated, seems_flaky, place, pattern, explained_by,
             is_put_off, slips, args, confirmed, flaky_rate, title)
FUZZD_FIELDS(LaneSettings, tables, commands, seed, count, keeps_folders)
FUZZD_FIELDS(ShippedBuild, spec, pin)
FUZZD_FIELDS(LanguageFacts, name, profile_hash, formatted_sample, has_parser)
FUZZD_FIELDS(RunSetup, target, build, against, settings, languages, corpus_samples, has_coverage)

FUZZD_FIELDS(ChunkOrder, language, seed, size, begin, end)
FUZZD_FIELDS(SweepOrder, lane, packed, choice, chunks, guidance)
FUZZD_FIELDS(Grant, order)
FUZZD_FIELDS(Claim, worker, ticket)
FUZZD_FIELDS(Part, kind, call, offset, total, bytes)

template <typename Archive>
void serialize(Archive& /*archive*/, Grant::Finished& /*empty*/) {}
template <typename Archive>
void serialize(Archive& /*archive*/, Grant::Later& /*empty*/) {}

namespace calls {

FUZZD_FIELDS(Start, claim)
FUZZD_FIELDS(GetTexts, hashes)
FUZZD_FIELDS(ReadFile, hash, offset)
FUZZD_FIELDS(Swept, claim, result, time)
FUZZD_FIELDS(Settle, claim, hit, reduced)
FUZZD_FIELDS(Shrunk, claim, time)
FUZZD_FIELDS(Failed, claim, cause)
FUZZD_FIELDS(IsKnown, claim, hit, reduced)

}  // namespace calls
// NOLINTEND(misc-use-internal-linkage,readability-identifier-naming)

template <typename Message>
std::string Encode(const Message& message) {
  std::ostringstream stream;
  stream << FleetVersion() << '\n';
  cereal::PortableBinaryOutputArchive archive(stream);
  archive(message);
  return std::move(stream).str();
}

template <typename Message>
Message Decode(const std::string& bytes) {
  std::istringstream stream(bytes);
  if (std::string version; !std::getline(stream, version) || version != FleetVersion())
    Fail<NotFound>("a message is not from {}", FleetVersion());
  try {
    cereal::PortableBinaryInputArchive archive(stream);
    Message message{};
    archive(message);
    return message;
  } catch (const std::exception& error) {
    Fail<NotFound>("a message is malformed: {}", error.what());
  }
}

#define FUZZD_MESSAGE(Type)                 \
  template std::string Encode(const Type&); \
  template Type Decode<Type>(const std::string&);

FUZZD_MESSAGE(RunSetup)
FUZZD_MESSAGE(FleetCall)
FUZZD_MESSAGE(Part)
FUZZD_MESSAGE(Grant)
FUZZD_MESSAGE(Strings)
FUZZD_MESSAGE(std::string)
FUZZD_MESSAGE(bool)

}  // namespace fuzzd
