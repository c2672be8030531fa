#include "service/finding/echo.h"

#include <algorithm>
#include "generators/base/error.h"
#include "service/oracle/hit.h"
#include "service/store/findings.h"
#include "service/store/search.h"
#include "service/store/seeds.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr size_t kSeedsToTellEcho = 5;
constexpr size_t kMostTextsToTellEcho = 100;

// Whether it leaves each text as it is, the small sample first.
bool OnlyEchoes(const TargetLanguage& lang, Strings texts, const Stop& stop) {
  const Strings seeds = SomeSeedsOf(lang.locator(), kSeedsToTellEcho);
  texts.insert(texts.begin(), lang.Sample());
  texts.insert(texts.end(), seeds.begin(), seeds.end());
  const Program program = lang.PlainProgram();
  return std::ranges::all_of(texts, [&](const std::string& text) {
    const Outcome outcome = RunAlone(program, text, program.limits.time, stop);
    return outcome.ok() && outcome.output == text;
  });
}

}  // namespace

void RefuseEcho(Database& db, const RunContext& context, const Target& target, const Stop& stop) {
  if (target.spec().parser || target.spec().libfuzzer) return;
  for (const auto& lang : target.languages()) {
    const std::string& language = lang->language().name();
    Strings texts = ChangedOnlyByOthers(db, context, language);
    for (const Finding& finding :
         ListFindings(db, {.target = context.target, .language = language})) {
      // Whitespace may be said to matter of an output that equals its input.
      if (!finding.IsPresent() || finding.checked_build == context.build ||
          finding.oracle == Oracle::kWhitespaceSensitive || texts.size() > kMostTextsToTellEcho)
        continue;
      const Case input = ReproductionOf(db, finding);
      if (input.relation->is_ordinary()) texts.push_back(input.input);
    }
    if (texts.empty() || !OnlyEchoes(*lang, std::move(texts), stop)) continue;
    Fail(
        "this build of {} only echoes its {} input, which an earlier one formatted; nothing was "
        "tested, and no finding was called fixed",
        context.target, language);
  }
}

}  // namespace fuzzd
