#include "service/oracle/validation.h"

#include <fmt/core.h>

#include <string_view>
#include <vector>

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

 private:
  static std::pair<const char*, size_t> Key(std::string_view text) {
    return {text.data(), text.size()};
  }

  Runner* runner_;
  std::vector<std::string_view> texts_;
  absl::flat_hash_map<std::pair<const char*, size_t>, size_t> index_;
  std::vector<OutcomePtr> answers_;
};

std::string_view SeedOf(const Evidence& evidence) {
  return evidence.twin == nullptr ? evidence.input : evidence.twin->input.text();
}

bool RejectsOwnOutput(const Evidence& evidence) {
  return evidence.formatted() && !evidence.verdict.second->ok() && evidence.verdict.second->orderly;
}

// A target that parses its input checks its own output in the second pass.
bool OutputNeedsCheck(const Toolkit& tools, const Evidence& evidence) {
  if (tools.dialect.spec().parser) return false;
  return evidence.formatted() && (evidence.doubt || RejectsOwnOutput(evidence) ||
                                  tools.ast != nullptr || !tools.dialect.spec().checks_syntax);
}

void SettleOutput(const Toolkit& tools, const Questions& parser, const Questions& ast,
                  Evidence& evidence) {
  Verdict& verdict = evidence.verdict;
  const std::string_view output = verdict.first->output;
  const std::optional<MeaningDoubt>& doubt = evidence.doubt;
  const bool by_parser = parser.Accepts(SeedOf(evidence));
  const bool new_errors = doubt && doubt->has_new_errors;
  const bool rejected = verdict.second->kind == Outcome::Kind::kRejected;
  std::vector<Spot> spots;
  if (doubt) spots.push_back(doubt->spot);

  if (by_parser ? !parser.Accepts(output) : new_errors || rejected) {
    const std::string_view why = by_parser  ? FirstLine(parser.Answer(output)->message)
                                 : rejected ? FirstLine(verdict.second->message)
                                            : std::string_view(doubt->excerpt);
    // All else that is wrong with it follows from this.
    verdict.violations = {{.oracle = Oracle::kOutputUnparsable,
                           .note = "the output does not parse: " + OneLine(why, 160),
                           .spots = spots}};
    return;
  }
  const auto differs_by = [&](const Questions& judge) {
    return !judge.Agree(output, evidence.Reference()) && !judge.Agree(output, SeedOf(evidence));
  };
  bool changed = doubt && !new_errors && (evidence.parse_errors == 0 || !by_parser);
  if (ast.Accepts(SeedOf(evidence))) {
    changed = differs_by(ast);
  } else if (by_parser && tools.programs.validator_prints_tree) {
    changed = differs_by(parser);
  } else if (evidence.parse_errors > 0 && !tools.dialect.language().profile().lexer) {
    changed = false;  // Error recovery gives two layouts of one program different trees.
  }
  if (!changed) return;
  const std::string where = doubt ? fmt::format(", at '{}'", OneLine(doubt->excerpt, 80)) : "";
  verdict.violations.push_back({.oracle = Oracle::kMeaningChanged,
                                .note = "the output is another program" + where,
                                .spots = spots});
}

void SettleInput(const Toolkit& tools, const Questions& parser, Evidence& evidence) {
  Verdict& verdict = evidence.verdict;
  verdict.validated = parser.Accepts(SeedOf(evidence));
  if (evidence.twin != nullptr) {
    const bool same = tools.programs.validator_prints_tree
                          ? parser.Agree(evidence.input, SeedOf(evidence))
                          : parser.Accepts(evidence.input);
    if (verdict.validated && !same) verdict.skip = Skip::kNotTheSameProgram;
  } else if (!evidence.formatted() && verdict.first->orderly && !verdict.validated) {
    const bool invalid =
        tools.validator != nullptr || tools.dialect.language().Parse(evidence.input).errors() > 0;
    if (invalid) verdict.skip = Skip::kDoesNotParse;
  } else if (tools.strict_validator && verdict.Find(Oracle::kRejectsValid) != nullptr &&
             !tools.strict_validator->AskOne(evidence.input)->ok()) {
    verdict.validated = false;
    verdict.skip = Skip::kDoesNotParse;
  }
  if (verdict.skip != Skip::kNone) verdict.violations.clear();
}

}  // namespace

void Validate(const Toolkit& tools, std::span<Evidence* const> cases) {
  Questions parser(tools.validator.get());
  Questions ast(tools.ast.get());
  for (const Evidence* evidence : cases) {
    if (!OutputNeedsCheck(tools, *evidence)) continue;
    for (Questions* questions : {&parser, &ast}) {
      questions->Add(SeedOf(*evidence));
      questions->Add(evidence->Reference());
      questions->Add(evidence->verdict.first->output);
    }
  }
  parser.Ask();
  ast.Ask();
  for (Evidence* evidence : cases) {
    if (OutputNeedsCheck(tools, *evidence)) SettleOutput(tools, parser, ast, *evidence);
  }

  const auto needs_check = [](const Evidence* evidence) {
    return !evidence->only_screens && !evidence->verdict.violations.empty();
  };
  Questions inputs(tools.validator.get());
  for (const Evidence* evidence : cases) {
    if (!needs_check(evidence)) continue;
    inputs.Add(SeedOf(*evidence));
    inputs.Add(evidence->input);
  }
  inputs.Ask();
  for (Evidence* evidence : cases) {
    if (needs_check(evidence)) SettleInput(tools, inputs, *evidence);
  }
}

}  // namespace fuzzd
