#include "service/triage/examine.h"

#include "generators/syntax/legality.h"
#include "service/shrink/signature.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

Specimen SpecimenOf(const Language& language, const Suspect& suspect) {
  return Specimen::Of(language, suspect.seed, suspect.edits, suspect.relation);
}

std::optional<Culprit> Establish(Workbench& bench, const ShrinkOrder& order, size_t index,
                                 Reduced reduced, const Registrar& registrar) {
  reduced.slips.clear();
  Culprit culprit{reduced, NeededArgs(bench, order.language, order.args,
                                      order.suspects[index].choice, reduced)};
  if (registrar.is_known(index, culprit)) return culprit;
  culprit.confirmation = Confirm(bench.For(order.language, culprit.args), reduced);
  return culprit.confirmation ? std::optional(culprit) : std::nullopt;
}

// For an input that the shrinker made up, and no person wrote.
bool IsSurelyValid(const Dialect& dialect, const Specimen& specimen, const Verdict& verdict) {
  const Legality* legality = LoadLegality(dialect.reference());
  return verdict.validated &&
         (legality == nullptr || legality->Allows(dialect.language().Parse(specimen.input)));
}

std::vector<Hit> SlipsOf(Judge& judge, const Reduced& reduced) {
  std::vector<Hit> hits;
  for (const auto& [specimen, violation] : reduced.slips) {
    const Verdict verdict = judge.RunOne(specimen.ToCase());
    if (!ShowsSameBug(verdict, violation) || (reduced.validated && !verdict.validated)) continue;
    if (violation.oracle == Oracle::kRejectsValid &&
        !IsSurelyValid(judge.dialect(), specimen, verdict))
      continue;
    const std::string place =
        FingerprintOf(judge.dialect().language(), {}, specimen, violation, std::nullopt).context;
    const Edits to_twin = specimen.uses_twin ? specimen.to_twin : Edits();
    hits.push_back(
        {.label = {.kind = "slip", .offsets = {to_twin.empty() ? 0 : to_twin[0].span.begin}},
         .edits = Invert(specimen.input, to_twin),
         .relation = specimen.ToCase().relation,
         .violation = verdict.violations[0],
         .context = place,
         .group = GroupKey(violation, "slip in " + place),
         .seed = Splice(specimen.input, to_twin)});
  }
  return hits;
}

}  // namespace

void Examine(Workbench& bench, const ShrinkOrder& order, const Registrar& registrar) {
  Judge& judge = bench.For(order.language, order.args);
  const Language& language = judge.dialect().language();
  std::vector<Specimen> specimens;
  specimens.reserve(order.suspects.size());
  for (const Suspect& suspect : order.suspects) specimens.push_back(SpecimenOf(language, suspect));
  std::vector<Reduced> all = Reduce(judge, std::move(specimens));
  for (size_t i = 0; i < all.size(); ++i) {
    const Suspect& suspect = order.suspects[i];
    Reduced& reduced = all[i];
    const bool came_shrunk = IsShrunkByItsLane(suspect.relation);
    if (came_shrunk) reduced.trigger = suspect.context;
    Examined examined;
    if (reduced.violation) examined.culprit = Establish(bench, order, i, reduced, registrar);
    if (reduced.violation && !examined.culprit && !came_shrunk) {
      // Shrinking may have followed a difference between the fast driver and the command line.
      examined.culprit =
          Establish(bench, order, i, {SpecimenOf(language, suspect), reduced.violation}, registrar);
    }
    if (!examined.culprit && suspect.oracle == Oracle::kCrash && !reduced.violation &&
        !came_shrunk) {
      // It did crash once, and may do so too rarely for the shrinker to see.
      examined.culprit = Establish(
          bench, order, i, {SpecimenOf(language, suspect), Violation{Oracle::kCrash}}, registrar);
    }
    if (suspect.wants_slips) examined.slips = SlipsOf(judge, reduced);
    judge.target().CheckUnchanged();
    registrar.settle(i, examined);
  }
}

}  // namespace fuzzd
