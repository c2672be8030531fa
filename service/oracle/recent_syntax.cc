#include "service/oracle/recent_syntax.h"

#include <fmt/core.h>

#include "service/system/log.h"

namespace fuzzd {
namespace {

// Without places, and without the source that it quotes.
std::string Gist(const Outcome& complaint) {
  static const Pattern kParticulars(R"(\d+|near .*)");
  return kParticulars.Replace(std::string(FirstLine(complaint.message)), "");
}

}  // namespace

bool IsBeyondTheParser(const Toolkit& tools, std::string_view text, const Outcome& complaint) {
  const Language& language = tools.dialect.language();
  for (const SyntaxSample& syntax : tools.programs.parsers.syntax) {
    const OutcomePtr answer = tools.validator->AskOne(syntax.sample);
    if (answer->ok() || Gist(*answer) != Gist(complaint)) continue;
    // Many mistakes share a complaint, so a grammar that knows the syntax has to agree.
    if (language.TryParse(syntax.sample) && !language.TryParse(text)) continue;
    if (!tools.formatter->AskOne(syntax.sample)->ok()) continue;
    LogOnce(fmt::format(
        "warning: the {} parser on this machine is too old for {}, which {} formats; install a "
        "newer one to have such code validated",
        language.name(), syntax.name, tools.dialect.spec().name));
    return true;
  }
  return false;
}

}  // namespace fuzzd
