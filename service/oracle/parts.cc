#include "service/oracle/parts.h"

#include <fmt/core.h>

#include <algorithm>

#include "generators/syntax/normal_form.h"
#include "generators/syntax/readable_part.h"
#include "service/oracle/recent_syntax.h"

namespace fuzzd {
namespace {

// Equal for programs of the same meaning, and empty for a text that cannot be read.
std::optional<std::string> MeaningOf(const Toolkit& tools, std::string_view text) {
  if (Runner* parser = tools.trees()) {
    const OutcomePtr answer = parser->AskOne(text);
    return answer->ok() ? std::optional(answer->output) : std::nullopt;
  }
  const std::optional<Tree> tree = tools.dialect.language().TryParse(text);
  if (!tree) return std::nullopt;
  return std::to_string(NormalHash(*tree, kRoot, tools.dialect.rewrites()));
}

std::optional<ReadablePart> PartOf(const Toolkit& tools, std::string_view text) {
  return FindReadablePart(tools.dialect.language(), text, [&](std::string_view candidate) {
    tools.stop.Check();
    return MeaningOf(tools, candidate).has_value();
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

}  // namespace

Likeness CompareByParts(const Toolkit& tools, std::string_view one, std::string_view other) {
  const std::optional<ReadablePart> a = PartOf(tools, one);
  const std::optional<ReadablePart> b = a ? PartOf(tools, other) : std::nullopt;
  if (!a || !b) return Likeness::kUnknown;
  const Rewrites& rewrites = tools.dialect.rewrites();
  if (a->cut.size() != b->cut.size()) {
    const bool has_more =
        tools.trees() != nullptr && a->whole.errors() == 0 &&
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
  return MeaningOf(tools, a->text) == MeaningOf(tools, b->text) ? Likeness::kSame
                                                                : Likeness::kDifferent;
}

std::optional<Oracle> JudgeReadablePart(const Toolkit& tools, std::string_view input) {
  const std::optional<ReadablePart> part = PartOf(tools, input);
  const OutcomePtr formatted = part ? tools.formatter->AskOne(part->text) : nullptr;
  if (!part || !formatted->ok()) return std::nullopt;
  const std::optional<std::string> meaning = MeaningOf(tools, formatted->output);
  if (meaning) {
    return meaning == MeaningOf(tools, part->text) ? std::nullopt
                                                   : std::optional(Oracle::kMeaningChanged);
  }
  // A grammar may not know what a formatter writes.
  return tools.trees() != nullptr ? std::optional(Oracle::kOutputUnparsable) : std::nullopt;
}

std::string WhyUnvalidated(const Toolkit& tools, std::string_view text) {
  const Language& language = tools.dialect.language();
  if (tools.dialect.spec().parser) return "";
  if (const std::string& trouble = tools.programs.parsers.trouble; !trouble.empty())
    return fmt::format("the {} parser is not usable ({})", language.name(), trouble);
  for (Runner* parser : {tools.validator.get(), tools.trees()}) {
    const OutcomePtr answer = parser != nullptr ? parser->AskOne(text) : nullptr;
    if (!answer || answer->ok()) continue;
    const bool too_old = tools.validator && IsBeyondTheParser(tools, text, *answer);
    return fmt::format("the {} parser {} ({})", language.name(),
                       too_old ? "is too old for some of it" : "cannot read all of it",
                       OneLine(answer->orderly ? FirstLine(answer->message) : answer->ending, 160));
  }
  const bool by_lexer = language.profile().lexer && language.ScanDecidesMeaning();
  if (tools.trees() != nullptr || tools.ast || by_lexer || language.TryParse(text)) return "";
  return fmt::format("the {} grammar cannot read all of it", language.name());
}

}  // namespace fuzzd
