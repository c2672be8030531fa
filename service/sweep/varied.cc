#include "service/sweep/varied.h"
#include "generators/base/error.h"

namespace fuzzd {

void CheckAccepts(Judges& judges, const Choice& choice, const Dialect& dialect) {
  if (choice.empty()) return;
  const Toolkit& tools = judges.For(dialect).tools();
  const Outcome& sample = tools.programs.of_sample;
  if (sample.ok() || !dialect.programs(tools.stop).of_sample.ok()) return;
  Fail("{} formats nothing with the options {} ({}): {}", dialect.spec().name, NameOf(choice),
       sample.ending, OneLine(FirstLine(sample.message), 200));
}

void AssignOptions(Workbench& bench, const Choice& choice, const Source& source,
                   std::vector<Hit>& hits) {
  if (choice.empty()) return;
  const TargetSpec& spec = source.dialect().spec();
  std::vector<Choice> fewer = {{}};
  for (const auto& option : choice) {
    if (choice.size() > 1) fewer.push_back({option});
  }
  std::vector<Hit*> open;
  for (Hit& hit : hits) {
    hit.label.options = NameOf(choice);
    open.push_back(&hit);
  }
  for (size_t at = 0; at < fewer.size() && !open.empty(); ++at) {
    std::vector<Case> cases;
    cases.reserve(open.size());
    for (const Hit* hit : open)
      cases.push_back(CaseOf(hit->seed ? *hit->seed : source.seed(), hit->edits, hit->relation));
    const std::vector<Verdict> verdicts =
        bench.For(spec.options.Apply(fewer[at], spec.args)).For(source.dialect()).Run(cases);
    std::vector<Hit*> rest;
    for (size_t i = 0; i < open.size(); ++i) {
      if (ShowsSameBug(verdicts[i], open[i]->violation)) {
        open[i]->label.options = NameOf(fewer[at]);
      } else {
        rest.push_back(open[i]);
      }
    }
    open = std::move(rest);
  }
}

}  // namespace fuzzd
