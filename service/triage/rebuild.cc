#include "service/triage/rebuild.h"

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/sources/sites.h"
#include "service/store/seeds.h"
#include "service/sweep/catalogue.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

std::optional<Case> ThroughLane(const TargetSpec& spec, const std::string& reference,
                                const LaneSettings& settings, const std::string& lane,
                                std::string_view seed, const Label& label) {
  const Pin no_pin;
  const Dialect dialect(spec, no_pin, reference);
  const auto material = [&](bool /*with_corpus*/) {
    return std::make_shared<const Material>(reference, Strings());
  };
  const std::unique_ptr<Source> source =
      FindLane(settings, lane).make({dialect, settings, lane, seed, false, material});
  return source ? source->Rebuild(label) : std::nullopt;
}

}  // namespace

Rebuilt RebuildOfSeed(const TargetSpec& spec, const std::string& reference, const SeedRecord& seed,
                      const Label& label) {
  const Strings args = spec.options.Apply(ParseChoice(label.options), spec.args);
  if (label.kind.starts_with("broken:")) {
    const std::optional<Case> input = ThroughLane(spec, reference, {}, "broken", seed.bytes, label);
    if (!input) Fail<NotFound>("{}: the broken lane has no such probe", label.ToString());
    return {LabelIn(seed, label), *input, args};
  }
  const Language& language = LoadLanguage(reference);
  const Seed parsed(language, seed.bytes);
  const RecipeBook book(language.profile().comments, spec.directives);
  const Sites sites = FindProbe(parsed, book, label);
  Label full = LabelIn(seed, NameProbe(parsed, sites));
  full.options = label.options;
  return {full, MakeCase(parsed, sites), args};
}

std::optional<Rebuilt> RebuildWritten(const TargetSpec& spec, const std::string& reference,
                                      const LaneSettings& settings, const Label& label) {
  const std::string lane = label.kind.substr(0, label.kind.find(':'));
  if (!Contains(Strings{"random", "matrix", "nesting", "size"}, lane) ||
      label.path != lane + LoadLanguage(reference).profile().extensions[0])
    return std::nullopt;
  LaneSettings whole = settings;
  whole.cells = {};
  const std::optional<Case> input = ThroughLane(spec, reference, whole, lane, "", label);
  if (!input) return std::nullopt;
  const std::string hash = Sha256(input->has_twin() ? input->twin : input->input);
  if (!hash.starts_with(label.hash)) return std::nullopt;
  Label full = label;
  full.hash = hash.substr(0, kLabelHashDigits);
  return Rebuilt{full, *input, spec.options.Apply(ParseChoice(label.options), spec.args)};
}

}  // namespace fuzzd
