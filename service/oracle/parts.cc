#include "service/oracle/parts.h"

#include <fmt/core.h>

#include <algorithm>

#include "generators/syntax/normal_form.h"
#include "generators/syntax/readable_part.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

// Equal for programs of the same meaning, and empty for a text that cannot be read.
std::optional<std::string> MeaningOf(const Judge& judge, std::string_view text) {
  if (Runner* parser = judge.trees()) {
    const OutcomePtr answer = parser->AskOne(text);
    return answer->ok() ? std::optional(answer->output) : std::nullopt;
  }
  const std::optional<Tree> tree = judge.lang.language().TryParse(text);
  if (!tree) return std::nullopt;
  return std::to_string(NormalHash(*tree, kRoot, judge.lang.rewrites()));
}

// Both can be read.
bool MeansTheSame(const Judge& judge, std::string_view input, std::string_view output) {
  if (MeaningOf(judge, input) == MeaningOf(judge, output)) return true;
  const Language& language = judge.lang.language();
  return judge.trees() == nullptr && !judge.lang.rewrites().allow.empty() &&
         !CompareMeaning(judge.lang, language.Scan(output), language.Scan(input));
}

std::optional<ReadablePart> PartOf(const Judge& judge, std::string_view text) {
  return FindReadablePart(judge.lang.language(), text, [&](std::string_view candidate) {
    judge.stop.Check();
    return MeaningOf(judge, candidate).has_value();
  });
}

// Sorted, as imports may be.
std::vector<uint64_t> NormalFormsOfCut(const ReadablePart& part, const Rewrites& rewrites) {
  std::vector<uint64_t> hashes;
  hashes.reserve(part.cut.size());
  for (const NodeId id : part.cut) hashes.push_back(NormalHash(part.whole, id, rewrites));
  std::ranges::sort(hashes);
  return hashes;
}

// Formatters leave letters alone, so these tell whether the same statements were cut.
std::string LettersOfCut(const ReadablePart& part) {
  std::string letters;
  for (const NodeId cut : part.cut) {
    for (NodeId id = cut; id < part.whole[cut].after; ++id) {
      if (part.whole[id].token)
        std::ranges::copy_if(part.whole.Text(id), std::back_inserter(letters), IsLetter);
    }
  }
  return Lower(letters);
}

// Without places, and without the source that it quotes.
std::string Gist(const Outcome& complaint) {
  static const Regex kParticulars(R"(\d+|near .*)");
  return kParticulars.Replace(std::string(FirstLine(complaint.message)), "");
}

}  // namespace

Likeness CompareByParts(const Judge& judge, std::string_view one, std::string_view other) {
  const std::optional<ReadablePart> a = PartOf(judge, one);
  const std::optional<ReadablePart> b = a ? PartOf(judge, other) : std::nullopt;
  if (!a || !b) return Likeness::kUnknown;
  const Rewrites& rewrites = judge.lang.rewrites();
  if (a->cut.size() != b->cut.size()) {
    const bool has_more =
        judge.trees() != nullptr && a->whole.errors() == 0 &&
        std::ranges::includes(NormalFormsOfCut(*b, rewrites), NormalFormsOfCut(*a, rewrites));
    return has_more ? Likeness::kLessReadable : Likeness::kUnknown;
  }
  const auto kind_in = [](const ReadablePart& part) {
    return [&part](NodeId id) { return part.whole[id].kind; };
  };
  if (a->whole.errors() == 0 && b->whole.errors() == 0 &&
      std::ranges::equal(a->cut, b->cut, {}, kind_in(*a), kind_in(*b))) {
    if (NormalFormsOfCut(*a, rewrites) != NormalFormsOfCut(*b, rewrites))
      return Likeness::kDifferent;
  } else if (LettersOfCut(*a) != LettersOfCut(*b)) {
    // Error recovery can give two layouts of one program different trees.
    return Likeness::kUnknown;
  }
  return MeansTheSame(judge, a->text, b->text) ? Likeness::kSame : Likeness::kDifferent;
}

std::optional<Oracle> JudgeReadablePart(const Judge& judge, std::string_view input) {
  const std::optional<ReadablePart> part = PartOf(judge, input);
  const OutcomePtr formatted = part ? judge.formatter->AskOne(part->text) : nullptr;
  if (!part || !formatted->ok()) return std::nullopt;
  if (MeaningOf(judge, formatted->output)) {
    return MeansTheSame(judge, part->text, formatted->output)
               ? std::nullopt
               : std::optional(Oracle::kMeaningChanged);
  }
  // A grammar may not know what a formatter writes.
  return judge.trees() != nullptr ? std::optional(Oracle::kOutputUnparsable) : std::nullopt;
}

std::string WhyUnvalidated(const Judge& judge, std::string_view text) {
  const Language& language = judge.lang.language();
  if (judge.lang.spec().parser) return "";
  if (const std::string& trouble = judge.programs.parsers.trouble; !trouble.empty())
    return fmt::format("the {} parser is not usable ({})", language.name(), trouble);
  for (Runner* parser : {judge.validator.get(), judge.trees()}) {
    const OutcomePtr answer = parser != nullptr ? parser->AskOne(text) : nullptr;
    if (!answer || answer->ok()) continue;
    const bool too_old = judge.validator && IsBeyondTheParser(judge, text, *answer);
    return fmt::format("the {} parser {} ({})", language.name(),
                       too_old ? "is too old for some of it" : "cannot read all of it",
                       OneLine(answer->orderly ? FirstLine(answer->message) : answer->ending, 160));
  }
  const bool by_lexer = language.profile().lexer && language.ScanDecidesMeaning();
  if (judge.trees() != nullptr || judge.ast || by_lexer || language.TryParse(text)) return "";
  return fmt::format("the {} grammar cannot read all of it", language.name());
}

bool IsBeyondTheParser(const Judge& judge, std::string_view text, const Outcome& complaint) {
  const Language& language = judge.lang.language();
  for (const SyntaxSample& syntax : judge.programs.parsers.syntax) {
    const OutcomePtr answer = judge.validator->AskOne(syntax.sample);
    if (answer->ok() || Gist(*answer) != Gist(complaint)) continue;
    // Many mistakes share a complaint, so a grammar that knows the syntax has to agree.
    if (language.TryParse(syntax.sample) && !language.TryParse(text)) continue;
    if (!judge.formatter->AskOne(syntax.sample)->ok()) continue;
    LogOnce(fmt::format(
        "warning: the {} parser on this machine is too old for {}, which {} formats; install a "
        "newer one to have such code validated",
        language.name(), syntax.name, judge.lang.spec().name));
    return true;
  }
  return false;
}

}  // namespace fuzzd
