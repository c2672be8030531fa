#include "service/oracle/meaning.h"

#include "generators/syntax/normal_form.h"
#include "service/oracle/differences.h"
#include "service/oracle/layout.h"

namespace fuzzd {
namespace {

std::optional<MeaningDoubt> Compare(const Tree& output, const Tree& reference,
                                    const Rewrites& rewrites) {
  const bool has_new_errors = output.errors() > reference.errors();
  std::optional<ByteOffset> offset = FirstDifference(output, reference, rewrites);
  Strings changes;
  if (offset) {
    const std::vector<Difference> differences = DifferencesBetween(reference, output, rewrites);
    for (const Difference& one : differences) changes.push_back(one.text);
    if (!rewrites.allow.empty())
      offset = differences.empty() ? std::nullopt : std::optional(differences[0].in_output);
  }
  if (!offset && !has_new_errors) return std::nullopt;
  const std::string_view text = output.text();
  const ByteOffset at = offset.value_or(0);
  return MeaningDoubt{has_new_errors, SpotAt(output, at), std::move(changes),
                      std::string(Trim(SpanOf(LineStart(text, at), LineEnd(text, at)).In(text)))};
}

}  // namespace

std::optional<MeaningDoubt> CompareMeaning(const TargetLanguage& lang, const Tree& output,
                                           const Tree& reference) {
  if (output.digest() == reference.digest()) return std::nullopt;
  const Language& language = lang.language();
  if (!language.profile().lexer || language.grammar() == nullptr) {
    return Compare(output, reference, lang.rewrites());
  }
  std::optional<MeaningDoubt> doubt;
  if (language.ScanDecidesMeaning()) {
    doubt = Compare(output, reference, lang.rewrites());
    if (!doubt) return doubt;
  }
  const Tree parsed_reference = language.Parse(reference.text());
  const Tree parsed = language.Parse(output.text(), &parsed_reference);
  if (!doubt) return Compare(parsed, parsed_reference, lang.rewrites());
  doubt->has_new_errors |= parsed_reference.errors() == 0 && parsed.errors() > 0;
  return doubt;
}

}  // namespace fuzzd
