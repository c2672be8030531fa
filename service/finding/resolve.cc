#include "service/finding/resolve.h"

#include <algorithm>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/lanes/pieces_supply.h"
#include "service/lanes/table.h"
#include "service/oracle/hit.h"
#include "service/store/findings.h"
#include "service/store/hits.h"
#include "service/store/pins.h"
#include "service/store/seeds.h"
#include "service/system/source_files.h"
#include "service/target/languages.h"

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
    const Hit hit = LoadHit(db, *finding.original);
    if (finding.outdated) found.label = hit.label.ToString();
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
  const std::vector<Hit> hits = FindHits(db, seed.id, label.Suffix(), target);
  if (hits.empty()) return std::nullopt;
  Reproduction found{hits[0].label.ToString(), {},
                     hits[0].language,         hits[0].args,
                     hits[0].ToCase(),         FindFinding(db, hits[0].finding)};
  found.hit = hits[0].id;
  found.growth = hits[0].growth;
  for (const Hit& hit : hits) {
    if (!Contains(found.targets, hit.target)) found.targets.push_back(hit.target);
  }
  return found;
}

// With the code that made it. Without a seed, for a lane that writes programs, whose labels begin
// with its name: "random.js[random]@0,17". May throw NotFound, with the reason.
std::optional<Reproduction> Rebuild(Database& db, const TargetLanguage& lang, const Lanes& lanes,
                                    const SeedRecord* seed, Label label) {
  const Profile& profile = lang.language().profile();
  const std::string name = label.kind.substr(0, label.kind.find(':'));
  const auto named = std::ranges::find_if(lanes, [&](const auto& lane) {
    return lane->name == name && (lane->scope == Scope::kLanguage) == (seed == nullptr);
  });
  if (seed != nullptr ? seed->language != profile.name
                      : named == lanes.end() || label.path != name + profile.extensions[0])
    return std::nullopt;
  const Lane& lane = named == lanes.end() ? *lanes.front() : **named;
  const SourceInput source{
      .lang = lang,
      .seed = seed != nullptr ? std::string_view(seed->bytes) : "",
      .pieces = [&](bool /*with_corpus*/) { return LoadSeedPieces(lang.locator()); }};
  const std::optional<Case> input =
      lane.Rebuild(source, label, LoadStandIns(db, lane, profile.name));
  if (!input) return std::nullopt;
  const std::string hash = seed != nullptr && seed->hash.starts_with(label.hash)
                               ? seed->hash
                               : Sha256(input->has_twin() ? input->twin : input->input);
  if (!hash.starts_with(label.hash)) return std::nullopt;
  label = LabelIn({.hash = hash, .path = seed != nullptr ? seed->path : label.path}, label);
  return Reproduction{label.ToString(),
                      {},
                      profile.name,
                      lang.spec().options.Apply(ParseChoice(label.options), lang.spec().args),
                      *input};
}

// For each target and language that knows the probe.
std::optional<Reproduction> RebuildInEach(Database& db, const std::vector<TargetSpec>& specs,
                                          const Lanes& lanes, const SeedRecord* seed,
                                          const Label& label, std::string& why_not) {
  std::optional<Reproduction> found;
  const Pin no_pin;
  for (const TargetSpec& spec : specs) {
    for (const std::string& locator : spec.languages) {
      try {
        auto probe = Rebuild(db, TargetLanguage(spec, no_pin, locator), lanes, seed, label);
        if (!probe) continue;
        if (!found) found = std::move(probe);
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
    for (const std::string& locator : spec.languages) {
      const Profile& profile = LoadLanguage(locator).profile();
      if (!HasExtension(label.path, profile.extensions)) continue;
      for (const Path& path : {Path(label.path), SeedFolder(locator) / label.path}) {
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
  // A mutant's label has the hash of its own text, so only the path leads to its seed.
  Label by_path = *label;
  by_path.hash.clear();
  if (seeds.empty()) seeds = FindSeeds(db, by_path);
  if (options.may_read_files && (seeds.empty() || !seeds[0].hash.starts_with(label->hash)))
    std::ranges::move(SeedsOnDisk(by_path, specs), std::back_inserter(seeds));
  std::string why_not = fmt::format(
      "unknown label {}: no such file has been swept; `fuzzctl findings --labels` lists the hits",
      name);
  const Lanes lanes = MakeLanes(options.settings);
  if (auto found = RebuildInEach(db, specs, lanes, nullptr, *label, why_not))
    return std::move(*found);
  for (const SeedRecord& seed : seeds) {
    if (auto found = RebuildInEach(db, specs, lanes, &seed, *label, why_not))
      candidates.push_back({seed, std::move(*found)});
    if (!candidates.empty() && !seed.hash.starts_with(label->hash)) break;
  }
  if (candidates.empty()) throw NotFound(why_not);
  return Choose(std::move(candidates), name);
}

}  // namespace fuzzd
