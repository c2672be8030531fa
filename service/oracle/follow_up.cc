// The checks that need more runs than the two passes.
#include <fmt/core.h>

#include <algorithm>

#include "service/oracle/evidence.h"
#include "service/oracle/instruments.h"
#include "service/oracle/judge.h"

namespace fuzzd {
namespace {

Violation* Instability(Verdict& verdict) {
  const auto found =
      std::ranges::find(verdict.violations, Oracle::kNonIdempotent, &Violation::oracle);
  return found == verdict.violations.end() ? nullptr : &*found;
}

bool DumpChanges(Runner& dump, std::string_view input, const Outcome& formatted) {
  const OutcomePtr before = dump.AskOne(input);
  const OutcomePtr after = dump.AskOne(formatted.output);
  return before->kind != after->kind || before->output != after->output;
}

void CheckDump(Runner& dump, Evidence& evidence) {
  const TwinRecord* twin = evidence.twin;
  if (!DumpChanges(dump, evidence.input, *evidence.verdict.first) ||
      (twin != nullptr && DumpChanges(dump, twin->input.text(), *twin->verdict.first))) {
    return;
  }
  evidence.verdict.violations.push_back(
      {.oracle = Oracle::kNonIdempotent,
       .detail = "the parse state changes",
       .note = "the second pass starts from another parse state than the first"});
}

void ExplainByTrace(Runner& trace, const Evidence& evidence, Violation& violation) {
  const Strings flipped = FlippedDecisions(*trace.AskOne(evidence.input),
                                           *trace.AskOne(evidence.verdict.first->output));
  violation.flipped = flipped;
  if (flipped.empty()) return;
  violation.detail = "flips " + Join(flipped, ", ");
  violation.detail_names_cause = true;
  violation.note += "; it " + violation.detail;
}

void CheckAudit(Runner& audit, Evidence& evidence) {
  std::vector<AuditRoot> roots = AuditRoots(*audit.AskOne(evidence.input));
  if (evidence.twin != nullptr) {
    for (const AuditRoot& known : AuditRoots(*audit.AskOne(evidence.twin->input.text()))) {
      const auto same = std::ranges::find(roots, known.kind, &AuditRoot::kind);
      if (same != roots.end()) roots.erase(same);
    }
  }
  for (const AuditRoot& root : roots) {
    evidence.verdict.violations.push_back(
        {.oracle = Oracle::kAudit,
         .detail = root.kind,
         .note = fmt::format("{}: {} ({} propagated from it)", root.kind, root.message,
                             root.propagated),
         .detail_names_cause = true});
  }
}

std::string DescribeFate(Runner& formatter, const Verdict& verdict, bool& grows) {
  Strings outputs = {verdict.first->output, verdict.second->output};
  while (outputs.size() < kMaxPasses) {
    const OutcomePtr next = formatter.AskOne(outputs.back());
    if (!next->ok()) return fmt::format("fails in pass {}", outputs.size() + 1);
    const auto age = outputs.end() - std::ranges::find(outputs, next->output);
    if (age == 1) return fmt::format("settles after {} passes", outputs.size());
    if (age > 1) return fmt::format("cycles between {} layouts", age);
    outputs.push_back(next->output);
  }
  grows = outputs.back().size() > outputs[kMaxPasses / 2].size();
  return grows ? "grows with every pass" : fmt::format("does not settle in {} passes", kMaxPasses);
}

}  // namespace

void CheckRepeats(const Judge& judge, std::span<Evidence* const> batch, int repeats,
                  AskOptions ask) {
  std::vector<std::string_view> inputs;
  std::vector<Verdict*> verdicts;
  for (Evidence* evidence : batch) {
    if (!evidence->formatted()) continue;
    inputs.insert(inputs.end(), repeats, evidence->input);
    verdicts.insert(verdicts.end(), repeats, &evidence->verdict);
  }
  ask.fresh = true;
  const std::vector<OutcomePtr> outcomes = judge.formatter->Ask(inputs, ask);
  for (size_t i = 0; i < outcomes.size(); ++i) {
    Verdict& verdict = *verdicts[i];
    if (!outcomes[i]->ok() || outcomes[i]->output == verdict.first->output ||
        verdict.Find(Oracle::kNondeterministic) != nullptr) {
      continue;
    }
    verdict.violations.push_back(
        {.oracle = Oracle::kNondeterministic, .note = "the same input gives different outputs"});
  }
}

void CheckInstruments(const Judge& judge, Evidence& evidence) {
  if (judge.lang.spec().parser) return;
  if (!evidence.formatted() || !evidence.verdict.second->ok() || evidence.record != nullptr) return;
  if (Violation* violation = Instability(evidence.verdict)) {
    if (judge.trace) ExplainByTrace(*judge.trace, evidence, *violation);
  } else if (judge.dump && judge.lang.spec().dump_stable) {
    CheckDump(*judge.dump, evidence);
  }
  if (judge.audit) CheckAudit(*judge.audit, evidence);
}

void FollowInstability(const Judge& judge, Evidence& evidence) {
  Violation* violation = Instability(evidence.verdict);
  if (violation == nullptr || evidence.verdict.first->output == evidence.verdict.second->output) {
    return;
  }
  Runner& formatter = judge.unchecked ? *judge.unchecked : *judge.formatter;
  violation->note += "; the output " + DescribeFate(formatter, evidence.verdict, violation->grows);
}

}  // namespace fuzzd
