#include "service/finding/explainer.h"

#include <algorithm>

#include "generators/base/hash.h"
#include "service/finding/signature.h"
#include "service/reduce/examine.h"
#include "service/reduce/explain.h"
#include "service/store/hits.h"

namespace fuzzd {
namespace {

constexpr uint64_t kHitsPerTest = 128;
constexpr int kTestsPerFinding = 2;

}  // namespace

std::optional<KnownPattern> PatternOf(const Target& target, const Finding& finding) {
  const TargetLanguage* lang = target.FindLanguage(finding.language);
  if (lang == nullptr || finding.pattern.empty() || !finding.IsPresent() || finding.outdated ||
      finding.flaky_rate || finding.signing != SigningOf(lang->language()) ||
      !finding.minimal.relation->is_ordinary() || HasText(finding.signature, " | apart ")) {
    return std::nullopt;
  }
  return KnownPattern{finding.id, lang->language().profile().family, finding.args,
                      finding.minimal.input, Pattern::FromJson(finding.pattern)};
}

KnownPatterns Explainer::For(const std::string& language, const Strings& args) {
  const std::lock_guard lock(mutex_);
  if (!all_) {
    const std::vector<Finding> findings = db_.With([&](Database& db) {
      return SelectFindings(
          db, R"(WHERE f.target = ? AND pattern != '' AND state IN ('open', 'reopened')
          ORDER BY coalesce(merged_into, f.id) NOT IN (SELECT finding FROM baseline) AND ignored_because IS NULL, f.id)",
          std::array{Value(context_.target)});
    });
    all_.emplace();
    for (const Finding& finding : findings) {
      if (auto known = PatternOf(target_, finding)) all_->push_back(std::move(*known));
    }
  }
  KnownPatterns& chosen = chosen_[{language, args}];
  if (!chosen) {
    chosen = std::make_shared<std::vector<KnownPattern>>(
        PatternsFor(*all_, target_.FindLanguage(language)->language(), args));
  }
  return chosen;
}

void Explainer::Forget() {
  const std::lock_guard lock(mutex_);
  all_.reset();
  chosen_.clear();
}

std::string Explainer::Explain(const Hit& hit, std::string_view seed, const std::string& language,
                               const Strings& args) {
  const KnownPatterns known = For(language, args);
  if (known->empty() || !hit.relation->is_ordinary()) return "";
  const Language& reader = target_.FindLanguage(language)->language();
  // Only a probe has a place, so no other hit need be parsed.
  return ExplainAtProbe(
      reader, *known,
      hit.edits.empty() ? FailingCase() : FailingCase::Of(reader, seed, hit.edits, hit.relation),
      hit.violation);
}

void Explainer::Admit(Hit& hit, std::string_view seed, const std::string& language,
                      const Strings& args) {
  hit.finding = Explain(hit, seed, language, args);
  if (hit.finding.empty() || hit.violation.detail_names_cause ||
      hit.violation.oracle == Oracle::kHang ||
      Hash64(hit.label.Suffix(), seed.size()) % kHitsPerTest != 0)
    return;
  const std::lock_guard lock(mutex_);
  if (++tests_[hit.finding] > kTestsPerFinding) return;
  hit.finding.clear();
  hit.group += kTestOfPattern;
}

void Explainer::ExplainGroup(const Backlog& group) {
  if (group.is_outdated || For(group.language, group.args)->empty()) return;
  const std::vector<Hit> hits = db_.With([&](Database& db) {
    return ApartKey(db, group.id) ? std::vector<Hit>()
                                  : SimplestHits(db, group.id, context_.build, -1);
  });
  std::vector<std::pair<const Hit*, std::string>> explained;
  for (const Hit& hit : hits) {
    std::string finding = Explain(hit, hit.seed.value_or(""), group.language, group.args);
    if (!finding.empty()) explained.emplace_back(&hit, std::move(finding));
  }
  if (explained.empty()) return;
  db_.Transact([&](Database& db) {
    for (const auto& [hit, id] : explained) {
      if (const auto finding = FindFinding(db, id))
        JoinFinding(db, *hit, finding->id, Binding::kNone, context_.build);
    }
  });
}

void Explainer::FoldNarrower(const Finding& finding) {
  const std::optional<KnownPattern> wide = PatternOf(target_, finding);
  if (!wide) return;
  const Language& language = target_.FindLanguage(finding.language)->language();
  Strings covered;
  const KnownPatterns known = For(finding.language, finding.args);
  for (const KnownPattern& other : *known) {
    if (other.finding != finding.id && other.args == finding.args && Covers(language, *wide, other))
      covered.push_back(other.finding);
  }
  if (covered.empty()) return;
  db_.Transact([&](Database& db) {
    for (const Finding& other : OpenedOnPin(db, context_)) {
      // What people have accepted must not grow.
      if (Contains(covered, other.id) && !other.known_because && !other.ignored_because &&
          FindFinding(db, finding.id).value_or(other).id != other.id)
        FoldInto(db, LoadFinding(db, finding.id).id, other.id);
    }
  });
  Forget();
}

}  // namespace fuzzd
