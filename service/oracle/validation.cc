// Gives the language's own parser the last word on inputs and outputs.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string_view>
#include <vector>

#include "generators/base/edit.h"
#include "service/oracle/evidence.h"
#include "service/oracle/failure.h"
#include "service/oracle/judge.h"
#include "service/oracle/parts.h"

namespace fuzzd {
namespace {

// Collects texts, asks about all of them at once, and then answers from the results.
class Questions {
 public:
  explicit Questions(Runner* runner) : runner_(runner) {}

  void Add(std::string_view text) {
    if (runner_ != nullptr && index_.try_emplace(Key(text), texts_.size()).second) {
      texts_.push_back(text);
    }
  }
  void Ask() {
    if (runner_ != nullptr) answers_ = runner_->Ask(texts_);
  }
  // Null if there is nobody to ask.
  const Outcome* Answer(std::string_view text) const {
    return runner_ == nullptr ? nullptr : answers_[index_.at(Key(text))].get();
  }
  bool Accepts(std::string_view text) const { return runner_ != nullptr && Answer(text)->ok(); }
  bool Agree(std::string_view a, std::string_view b) const {
    return Accepts(a) && Accepts(b) && Answer(a)->output == Answer(b)->output;
  }

  // The other text need not have been added.
  bool AgreesWithNew(std::string_view text, const std::string& other) const {
    const OutcomePtr answer = runner_->AskOne(other);
    return Accepts(text) && answer->ok() && answer->output == Answer(text)->output;
  }

 private:
  static std::pair<const char*, size_t> Key(std::string_view text) {
    return {text.data(), text.size()};
  }

  Runner* runner_;
  std::vector<std::string_view> texts_;
  absl::flat_hash_map<std::pair<const char*, size_t>, size_t> index_;
  std::vector<OutcomePtr> answers_;
};

bool RejectsOwnOutput(const Evidence& evidence) {
  return evidence.formatted() && !evidence.verdict.second->ok() && evidence.verdict.second->orderly;
}

// A target's second pass vouches for nothing, as its parser takes more than the language does.
bool OutputNeedsCheck(const Judge& judge, const Evidence& evidence) {
  return !judge.lang.spec().parser && evidence.formatted() &&
         (!evidence.kept_tokens || RejectsOwnOutput(evidence) || judge.ast != nullptr);
}

// Without a separator that ends a list, which is what a grammar most often does not know.
std::string CodeOf(const Language& language, std::string_view text) {
  static const Regex kLastSeparator(R"([,;]([)\]}]))");
  const Tree tree = language.Parse(text);
  std::string code;
  for (const NodeId token : tree.tokens()) code += tree.Text(token);
  std::erase_if(code, IsSpace);
  return kLastSeparator.Replace(std::move(code), R"(\1)");
}

bool LosesWord(std::string_view input, std::string_view output) {
  static const Regex kWord(R"(\b([[:alpha:]]\w*))");
  static const Regex kNumber(R"(\b(\d)[\w.]*)");
  if (kNumber.Captures(output).size() < kNumber.Captures(input).size()) return true;
  std::map<std::string, int> counts;
  for (const std::string& word : kWord.Captures(output)) ++counts[word];
  return std::ranges::any_of(kWord.Captures(input),
                             [&](const std::string& word) { return --counts[word] < 0; });
}

// What the parsers make of the outputs of one batch.
class OutputCheck {
 public:
  OutputCheck(const Judge& judge, std::span<Evidence* const> cases)
      : judge_(judge),
        validator_(judge.validator.get()),
        tree_printer_(judge.tree_printer.get()),
        ast_(judge.ast.get()),
        trees_(judge.programs.parsers.validator_prints_tree ? validator_ : tree_printer_) {
    for (Questions* questions : {&validator_, &tree_printer_, &ast_}) {
      for (const Evidence* evidence : cases) {
        questions->Add(evidence->Seed());
        questions->Add(evidence->Reference());
        questions->Add(evidence->verdict.first->output);
      }
      questions->Ask();
    }
  }

  void Settle(Evidence& evidence) const {
    Verdict& verdict = evidence.verdict;
    const std::string_view output = verdict.first->output;
    const bool rejected = verdict.second->kind == Outcome::Kind::kRejected;
    const bool is_valid = validator_.Accepts(evidence.Seed());
    if (is_valid && !validator_.Accepts(output)) {
      const Outcome& complaint = *validator_.Answer(output);
      // A parser that hangs or dies has said nothing.
      if (!rejected && !complaint.orderly) return SettleWithoutTrees(evidence, is_valid);
      if (rejected || !IsBeyondTheParser(judge_, output, complaint))
        BlameSyntax(evidence, FirstLine(complaint.message));
      return;
    }
    if (!is_valid && rejected) return BlameSyntax(evidence, FirstLine(verdict.second->message));
    for (const Questions* parser : {&ast_, &trees_}) {
      if (!parser->Accepts(evidence.Seed()) || (parser == &trees_ && !parser->Accepts(output)))
        continue;
      if (!parser->Agree(output, evidence.Reference()) && !parser->Agree(output, evidence.Seed()) &&
          !HasOnlyLostCarriageReturns(*parser, evidence))
        BlameMeaning(evidence);
      return;
    }
    if (!evidence.kept_tokens) SettleWithoutTrees(evidence, is_valid);
  }

 private:
  // Only the input is read so. An output that gains a carriage return has still changed.
  bool HasOnlyLostCarriageReturns(const Questions& parser, const Evidence& evidence) const {
    return judge_.lang.spec().reads_crlf_as_lf && HasText(evidence.input, "\r\n") &&
           parser.AgreesWithNew(evidence.verdict.first->output,
                                ReplaceAll(evidence.input, "\r\n", "\n"));
  }

  // With no tree of the whole input to go by.
  void SettleWithoutTrees(Evidence& evidence, bool is_valid) const {
    const Language& language = judge_.lang.language();
    const bool by_lexer = language.profile().lexer && language.ScanDecidesMeaning();
    if (judge_.trees() != nullptr && !trees_.Accepts(evidence.Seed()))
      return SettleByParts(evidence);
    const std::optional<MeaningDoubt>& doubt = DoubtAbout(evidence);
    if (!doubt) return;
    if (!by_lexer && !language.TryParse(evidence.Seed())) return SettleByParts(evidence);
    if (language.profile().is_learned && doubt->has_new_errors) {
      // The target takes its own output, and knows the language better than the profile does.
      if (by_lexer ? !doubt->changes.empty()
                   : LosesWord(evidence.input, evidence.verdict.first->output))
        BlameMeaning(evidence);
      return;
    }
    if (doubt->has_new_errors && !is_valid) return BlameSyntax(evidence, doubt->excerpt);
    if (by_lexer || !doubt->has_new_errors) return BlameMeaning(evidence);
    // A valid output that only the grammar cannot read has no tree to compare, but only its text.
    const std::string code = CodeOf(language, evidence.verdict.first->output);
    if (code != CodeOf(language, evidence.Reference()) && code != CodeOf(language, evidence.input))
      BlameMeaning(evidence);
  }

  void SettleByParts(Evidence& evidence) const {
    const std::string_view output = evidence.verdict.first->output;
    Likeness likeness = CompareByParts(judge_, evidence.Reference(), output);
    if (likeness != Likeness::kSame && evidence.twin != nullptr)
      likeness = CompareByParts(judge_, evidence.input, output);
    if (likeness == Likeness::kSame) return;
    if (likeness == Likeness::kDifferent) return BlameMeaning(evidence);
    if (evidence.twin != nullptr && evidence.twin->verdict.Find(Oracle::kMeaningChanged) != nullptr)
      return;
    const std::optional<Oracle> broken = likeness == Likeness::kLessReadable
                                             ? Oracle::kOutputUnparsable
                                             : JudgeReadablePart(judge_, evidence.input);
    if (broken == Oracle::kMeaningChanged) BlameMeaning(evidence);
    if (broken == Oracle::kOutputUnparsable)
      BlameSyntax(evidence, "the parser refuses a statement that it took in the input");
  }

  // Where a parser decides, the normal form only says where to look.
  const std::optional<MeaningDoubt>& DoubtAbout(Evidence& evidence) const {
    if (judge_.trees() == nullptr || evidence.doubt) return evidence.doubt;
    const Language& language = judge_.lang.language();
    return evidence.doubt = DoubtOf(
               judge_.lang, evidence.twin, language.Scan(evidence.verdict.first->output),
               evidence.twin != nullptr ? evidence.twin->input : language.Scan(evidence.input));
  }

  std::vector<Spot> SpotsOf(Evidence& evidence) const {
    const std::optional<MeaningDoubt>& doubt = DoubtAbout(evidence);
    return doubt ? std::vector{doubt->spot} : std::vector<Spot>();
  }

  // All else that is wrong with the output follows from this.
  void BlameSyntax(Evidence& evidence, std::string_view why) const {
    evidence.verdict.violations = {{.oracle = Oracle::kOutputUnparsable,
                                    .note = "the output does not parse: " + OneLine(why, 160),
                                    .spots = SpotsOf(evidence)}};
  }

  void BlameMeaning(Evidence& evidence) const {
    const std::optional<MeaningDoubt>& doubt = DoubtAbout(evidence);
    Violation violation{.oracle = Oracle::kMeaningChanged,
                        .note = "the output is another program",
                        .spots = SpotsOf(evidence)};
    if (doubt) violation.note += fmt::format(", at '{}'", OneLine(doubt->excerpt, 80));
    if (doubt && !doubt->changes.empty()) {
      violation.note += ": it " + doubt->changes[0];
      // It may be intended, and must then not be listed for every place.
      violation.detail_names_cause =
          judge_.trees() == nullptr && judge_.lang.language().profile().is_learned;
      if (violation.detail_names_cause) violation.detail = doubt->changes[0];
    }
    evidence.verdict.violations.push_back(std::move(violation));
  }

  const Judge& judge_;
  Questions validator_;
  Questions tree_printer_;
  Questions ast_;
  const Questions& trees_;
};

// A refusal that no oracle explains is a crash, unless the target refuses the twin too.
void NoteRefusal(const Judge& judge, Evidence& evidence) {
  Verdict& verdict = evidence.verdict;
  if (!verdict.refusal) return;
  for (Violation& violation : verdict.violations)
    violation.note += "; the target's own check withholds it";
  if (verdict.violations.empty() && (evidence.twin == nullptr || !evidence.twin->verdict.refusal))
    verdict.violations.push_back(
        ViolationOfProgram(evidence.input, *verdict.refusal, judge.lang.spec().errors));
}

bool IsTheSameAsItsSeed(const Judge& judge, const Questions& parser, const Evidence& evidence) {
  const bool has_trees = judge.programs.parsers.validator_prints_tree;
  if (parser.Accepts(evidence.Seed())) {
    return has_trees ? parser.Agree(evidence.input, evidence.Seed())
                     : parser.Accepts(evidence.input);
  }
  if (!has_trees) return true;
  // The seed is like itself unless nothing of it can be read.
  return CompareByParts(judge, evidence.Seed(), evidence.input) == Likeness::kSame ||
         CompareByParts(judge, evidence.Seed(), evidence.Seed()) == Likeness::kUnknown;
}

// Whether the target takes the input with blanks in place of the comments that its twin lacks.
// What touches a sign may be no comment, as `\--` is none in Haskell.
bool AreCommentsToBlame(const Judge& judge, const Evidence& evidence) {
  if (evidence.twin == nullptr) return false;
  const Tree& twin = evidence.twin->input;
  static const Regex kInk(R"(\S)");
  Edits blanking;

  for (const Span comment : evidence.comments) {
    const std::string text(comment.In(evidence.input));
    if (std::ranges::any_of(twin.comments(),
                            [&](Span other) { return other.In(twin.text()) == text; }))
      continue;
    blanking.push_back({comment, kInk.Replace(text, " ")});
    static const Regex kFusing(R"([^\w\s()\[\]{},;"'])");
    if (comment.begin > 0 && kFusing.Finds(evidence.input.substr(comment.begin - 1, 1)))
      return false;
  }
  return !blanking.empty() && judge.formatter->AskOne(Splice(evidence.input, blanking))->ok();
}

void SettleInput(const Judge& judge, const Questions& parser, Evidence& evidence) {
  Verdict& verdict = evidence.verdict;
  verdict.validated = parser.Accepts(evidence.Seed());
  const bool is_rejected = verdict.first->kind == Outcome::Kind::kRejected;
  if (is_rejected && judge.lang.spec().errors.refuses.Finds(verdict.first->message)) {
    verdict.skip = Skip::kRefusedOnPurpose;
  } else if (is_rejected && judge.lang.language().profile().is_learned && !judge.validator) {
    // Nothing says that the code is valid, or that its tokens may be parted there.
    if (!AreCommentsToBlame(judge, evidence))
      verdict.skip = evidence.twin != nullptr ? Skip::kNotTheSameProgram : Skip::kDoesNotParse;
  } else if (evidence.twin != nullptr) {
    if (!IsTheSameAsItsSeed(judge, parser, evidence)) verdict.skip = Skip::kNotTheSameProgram;
  } else if (!evidence.formatted() && verdict.first->orderly && !verdict.validated) {
    const bool invalid =
        judge.validator != nullptr || judge.lang.language().Parse(evidence.input).errors() > 0;
    if (invalid) verdict.skip = Skip::kDoesNotParse;
  } else if (judge.strict_validator && verdict.Find(Oracle::kRejectsValid) != nullptr &&
             !judge.strict_validator->AskOne(evidence.input)->ok()) {
    verdict.validated = false;
    verdict.skip = Skip::kDoesNotParse;
  }
  if (verdict.skip != Skip::kNone) verdict.violations.clear();
}

}  // namespace

void Validate(const Judge& judge, std::span<Evidence* const> cases) {
  std::vector<Evidence*> unsettled;
  std::ranges::copy_if(cases, std::back_inserter(unsettled),
                       [&](const Evidence* one) { return OutputNeedsCheck(judge, *one); });
  const OutputCheck check(judge, unsettled);
  for (Evidence* evidence : unsettled) check.Settle(*evidence);
  for (Evidence* evidence : cases) NoteRefusal(judge, *evidence);

  const auto needs_check = [](const Evidence* evidence) {
    return !evidence->only_screens && !evidence->verdict.violations.empty();
  };
  Questions inputs(judge.validator.get());
  for (const Evidence* evidence : cases) {
    if (!needs_check(evidence)) continue;
    inputs.Add(evidence->Seed());
    inputs.Add(evidence->input);
  }
  inputs.Ask();
  for (Evidence* evidence : cases) {
    if (needs_check(evidence)) SettleInput(judge, inputs, *evidence);
  }
}

}  // namespace fuzzd
