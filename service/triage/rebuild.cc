#include "service/triage/rebuild.h"

#include <re2/re2.h>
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
                                std::string_view seed, const Label& label,
                                const Strings& corpus = {}) {
  const Pin no_pin;
  const Dialect dialect(spec, no_pin, reference);
  const auto material = [&](bool /*with_corpus*/) {
    return std::make_shared<const Material>(reference, corpus);
  };
  const std::unique_ptr<Source> source =
      FindLane(settings, lane).make({dialect, settings, lane, seed, false, material});
  return source ? source->Rebuild(label) : std::nullopt;
}

// A module depends on more than its label says. The cursor's stand-in for a seed has the rest.
// Returns the files of the corpus that it was written from.
Strings TakeSweptSettings(Database& db, const std::string& reference, const Label& label,
                          ModuleSettings& settings) {
  static const RE2 kStandIn(R"(random from (\w+), depth (\d+), size (\d+), comments (\S+);)");
  const std::optional<std::string> swept = db.Text(
      R"(SELECT bytes FROM seeds JOIN cursors ON seed = seeds.id
         WHERE origin = ? AND language = ? AND bytes LIKE 'random %; series ' || ? || ',%' ORDER BY seeds.id DESC)",
      {static_cast<int>(Origin::kStandIn), LoadLanguage(reference).name(), label.offsets[0]});
  std::string material;
  if (!swept || !RE2::PartialMatch(*swept, kStandIn, &material, &settings.depth, &settings.size,
                                   &settings.comment_rate))
    return {};
  Strings corpus = Split(*swept, '\0');
  corpus.erase(corpus.begin());
  corpus.resize(corpus.size() - std::min(corpus.size(), BundledSeedTexts(reference).size()));
  if (material != Material(reference, corpus).hash())
    Fail<NotFound>("{} is no hit, and the language's seeds or vocabulary have changed since",
                   label.ToString());
  return corpus;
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

std::optional<Rebuilt> RebuildWritten(Database& db, const TargetSpec& spec,
                                      const std::string& reference, const LaneSettings& settings,
                                      const Label& label) {
  const std::string lane = label.kind.substr(0, label.kind.find(':'));
  if ((!Contains(Strings{"random", "matrix", "nesting", "size"}, lane) &&
       !settings.commands.contains(lane)) ||
      label.path != lane + LoadLanguage(reference).profile().extensions[0])
    return std::nullopt;
  LaneSettings whole = settings;
  whole.cells = {};
  const Strings corpus =
      lane == "random" ? TakeSweptSettings(db, reference, label, whole.modules) : Strings();
  const std::optional<Case> input = ThroughLane(spec, reference, whole, lane, "", label, corpus);
  if (!input) return std::nullopt;
  const std::string hash = Sha256(input->has_twin() ? input->twin : input->input);
  if (!hash.starts_with(label.hash)) return std::nullopt;
  Label full = label;
  full.hash = hash.substr(0, kLabelHashDigits);
  return Rebuilt{full, *input, spec.options.Apply(ParseChoice(label.options), spec.args)};
}

}  // namespace fuzzd
