#include "service/triage/resolve.h"

#include <algorithm>
#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/store/findings.h"
#include "service/store/hits.h"
#include "service/store/pins.h"
#include "service/store/seeds.h"
#include "service/sweep/chunk.h"
#include "service/sweep/corpus.h"
#include "service/system/extension.h"
#include "service/target/languages.h"
#include "service/triage/rebuild.h"

namespace fuzzd {
namespace {

struct Candidate {
  SeedRecord seed;
  Reproduction reproduction;
};

Reproduction OfFinding(Database& db, const Finding& finding) {
  Reproduction found{finding.label, {finding.target}, finding.language,
                     finding.args,  finding.minimal,  finding,
                     true};
  if (finding.original) {
    const StoredHit hit = LoadHit(db, *finding.original);
    found.language = hit.language;
    found.args = hit.args;
    found.input = hit.ToCase();
    found.growth = hit.growth;
  }
  return found;
}

Reproduction OfId(Database& db, const std::string& id) {
  const Finding finding = LoadFinding(db, id);
  Reproduction found = OfFinding(db, finding);
  for (const Finding& member : MergedInto(db, finding.id))
    found.merged.push_back(OfFinding(db, member));
  return found;
}

std::optional<Reproduction> OfHit(Database& db, const SeedRecord& seed, const Label& label,
                                  const std::string& target) {
  const std::vector<StoredHit> hits = FindHits(db, seed.id, label.Suffix(), target);
  if (hits.empty()) return std::nullopt;
  Reproduction found{hits[0].label,    {},
                     hits[0].language, hits[0].args,
                     hits[0].ToCase(), FindFinding(db, hits[0].finding)};
  found.hit = hits[0].id;
  found.growth = hits[0].growth;
  for (const StoredHit& hit : hits) {
    if (!Contains(found.targets, hit.target)) found.targets.push_back(hit.target);
  }
  return found;
}

// For each target and language in which `rebuild` knows the probe.
template <typename Rebuild>
std::optional<Reproduction> InEachTarget(const std::vector<TargetSpec>& specs, std::string& why_not,
                                         Rebuild rebuild) {
  std::optional<Reproduction> found;
  for (const TargetSpec& spec : specs) {
    for (const std::string& reference : spec.languages) {
      try {
        const std::optional<Rebuilt> probe = rebuild(spec, reference);
        if (!probe) continue;
        if (!found)
          found = {probe->label.ToString(),
                   {},
                   LoadLanguage(reference).name(),
                   probe->args,
                   probe->input};
        found->targets.push_back(spec.name);
      } catch (const NotFound& error) {
        why_not = error.what();
      }
    }
  }
  return found;
}

std::vector<SeedRecord> SeedsOnDisk(const Label& label, const std::vector<TargetSpec>& specs) {
  for (const TargetSpec& spec : specs) {
    for (const std::string& reference : spec.languages) {
      const Profile& profile = LoadLanguage(reference).profile();
      if (!HasExtension(label.path, profile.extensions)) continue;
      for (const Path& path : {Path(label.path), SeedFolder(reference) / label.path}) {
        if (!IsFile(path)) continue;
        const std::string text = ReadSource(path);
        if (Sha256(text).starts_with(label.hash))
          return {{0, Sha256(text), profile.name, Origin::kWritten, label.path, text}};
      }
    }
  }
  return {};
}

Reproduction Choose(std::vector<Candidate> candidates, const std::string& name) {
  // A file's name stands for the file as written before it stands for the target's output.
  const auto is_written = [](const Candidate& one) { return one.seed.origin == Origin::kWritten; };
  if (std::ranges::any_of(candidates, is_written))
    std::erase_if(candidates, std::not_fn(is_written));
  if (candidates.size() == 1) return std::move(candidates[0].reproduction);
  Strings labels;
  for (const Candidate& one : candidates)
    labels.push_back(one.reproduction.label + " (" + Join(one.reproduction.targets, ", ") + ")");
  Fail("{} is ambiguous; give one of {}", name, Join(labels, ", "));
}

}  // namespace

const std::string& Reproduction::target() const {
  if (targets.size() != 1)
    Fail("{} is a probe of {}; pick one with --target", label, Join(targets, " and "));
  return targets[0];
}

Reproduction Resolve(Database& db, const std::string& name, const ResolveOptions& options) {
  const std::optional<Label> label = Label::Parse(name);
  if (!label && !name.empty() && name.find_first_not_of("0123456789abcdef") == std::string::npos)
    return OfId(db, name);
  if (!label)
    Fail<NotFound>("'{}' is neither a finding's id nor a label like a.js[block]@10", name);

  std::vector<SeedRecord> seeds = FindSeeds(db, *label);
  std::vector<Candidate> candidates;
  for (const SeedRecord& seed : seeds) {
    if (auto found = OfHit(db, seed, *label, options.target))
      candidates.push_back({seed, std::move(*found)});
  }
  if (!candidates.empty()) return Choose(std::move(candidates), name);

  std::vector<TargetSpec> specs;
  for (const std::string& target :
       options.target.empty() ? ListTargets(db) : Strings{options.target})
    specs.push_back(options.spec_of(target));
  if (seeds.empty() && options.may_read_files) seeds = SeedsOnDisk(*label, specs);
  std::string why_not = fmt::format(
      "unknown label {}: no such file has been swept; `fuzzctl findings --labels` lists the hits",
      name);
  const auto written = [&](const TargetSpec& spec, const std::string& reference) {
    return RebuildWritten(db, spec, reference, options.settings, *label);
  };
  if (auto found = InEachTarget(specs, why_not, written)) return std::move(*found);
  for (const SeedRecord& seed : seeds) {
    const auto of_seed = [&](const TargetSpec& spec, const std::string& reference) {
      const bool fits = LoadLanguage(reference).name() == seed.language;
      return fits ? std::optional(RebuildOfSeed(spec, reference, seed, *label)) : std::nullopt;
    };
    if (auto found = InEachTarget(specs, why_not, of_seed))
      candidates.push_back({seed, std::move(*found)});
  }
  if (candidates.empty()) throw NotFound(why_not);
  return Choose(std::move(candidates), name);
}

}  // namespace fuzzd
