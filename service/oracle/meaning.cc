#include "service/oracle/meaning.h"

#include "generators/syntax/normal_form.h"
#include "service/oracle/layout.h"

namespace fuzzd {
namespace {

std::optional<MeaningDoubt> Compare(const Tree& output, const Tree& reference,
                                    const Rewrites& rewrites) {
  const bool has_new_errors = output.errors() > reference.errors();
  const std::optional<ByteOffset> offset = FirstDifference(output, reference, rewrites);
  if (!offset && !has_new_errors) return std::nullopt;
  const ByteOffset at = offset.value_or(0);
  const std::string_view text = output.text();
  return MeaningDoubt{has_new_errors, SpotAt(output, at),
                      std::string(Trim(SpanOf(LineStart(text, at), LineEnd(text, at)).In(text)))};
}

// A grammar may read other constructs where there is a separator that the lexer calls optional.
std::string WithoutLastSeparators(const LexerRules& rules, const Tree& tree) {
  Edits edits;
  for (size_t i = 1; i < tree.tokens().size(); ++i) {
    const std::string_view closer = tree.Text(tree.tokens()[i]);
    const NodeId last = tree.tokens()[i - 1];
    if ((closer == ")" || closer == "]" || closer == "}") &&
        Contains(rules.optional_before_close, tree.Text(last))) {
      edits.push_back({tree[last].span, ""});
    }
  }
  return Splice(tree.text(), edits);
}

}  // namespace

std::optional<MeaningDoubt> CompareMeaning(const Dialect& dialect, const Tree& output,
                                           const Tree& reference) {
  if (output.digest() == reference.digest()) return std::nullopt;
  const Language& language = dialect.language();
  if (!language.profile().lexer || language.grammar() == nullptr) {
    return Compare(output, reference, dialect.rewrites());
  }
  std::optional<MeaningDoubt> doubt;
  if (language.ScanDecidesMeaning()) {
    doubt = Compare(output, reference, dialect.rewrites());
    if (!doubt) return doubt;
  }
  const Tree parsed_reference = language.Parse(reference.text());
  const Tree parsed = language.Parse(output.text(), &parsed_reference);
  if (!doubt) {
    doubt = Compare(parsed, parsed_reference, dialect.rewrites());
    const LexerRules& rules = *language.profile().lexer;
    if (!doubt || doubt->has_new_errors || rules.optional_before_close.empty()) return doubt;
    const Tree plain = language.Parse(WithoutLastSeparators(rules, parsed));
    const Tree plain_reference = language.Parse(WithoutLastSeparators(rules, parsed_reference));
    return Compare(plain, plain_reference, dialect.rewrites()) ? doubt : std::nullopt;
  }
  doubt->has_new_errors |= parsed_reference.errors() == 0 && parsed.errors() > 0;
  return doubt;
}

}  // namespace fuzzd
