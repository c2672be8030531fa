#include "fuzzd/harness.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "generators/base/error.h"
#include "generators/probe/probe.h"
#include "generators/probe/render.h"
#include "service/oracle/comments.h"
#include "service/oracle/layout.h"
#include "service/oracle/meaning.h"
#include "service/sources/material.h"
#include "service/system/share.h"

namespace fuzzd::harness {
namespace {

// Each is a share of what those before it leave. The rest are steps of the grammar's mutator.
constexpr double kShareOfBytes = 0.4;
constexpr double kShareOfComments = 0.3;
constexpr double kShareOfDeclarations = 0.1;
// Of the inputs that do not parse, so that a corpus of junk still leads to programs.
constexpr double kShareOfFreshStarts = 0.05;
constexpr int kAttempts = 4;

// Parsers disagree about what control bytes mean, and no formatter is to blame for that.
bool IsPlainText(std::string_view text) {
  static const Pattern kControl(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\r([^\n]|$))");
  return IsUtf8(text) && !kControl.Finds(text);
}

template <typename Load>
auto OrExit(Load load) {
  try {
    return load();
  } catch (const std::exception& error) {
    fmt::print(stderr, "the fuzzd harness cannot start: {}\n", error.what());
    std::_Exit(2);
  }
}

[[noreturn]] void Report(Oracle oracle, std::string_view detail) {
  // The formatter may have left a line open.
  fmt::print(stderr, "\nfuzzd harness: {}: {}\n", NameOf(oracle), detail);
  std::abort();
}

std::string_view CommentDetail(Oracle oracle) {
  if (oracle == Oracle::kCommentLost) return "the output lacks a comment";
  return oracle == Oracle::kCommentDuplicated ? "the output repeats a comment"
                                              : "comments change places";
}

}  // namespace

class Harness::State {
 public:
  State(Formatter format, Options options)
      : format_(std::move(format)),
        options_(std::move(options)),
        dialect_(spec_, pin_, options_.language),
        language_(dialect_.language()) {
    for (const CommentKind& kind : dialect_.book().kinds())
      comments_.push_back(dialect_.book().Find(kind.name));
  }

  // The oracles come in the order of their severity.
  void Test(std::string_view text) const {
    const std::optional<std::string> output = format_(text);
    if (!output) return;
    const std::optional<std::string> second = format_(*output);
    // A lenient formatter owes nothing but to survive what is no program.
    const std::optional<Tree> parsed = Parse(text);
    if (!parsed) return;
    if (!second) Report(Oracle::kOutputUnparsable, "the formatter rejects its own output");
    const Tree input = language_.profile().lexer ? language_.Scan(text) : *parsed;
    const Tree formatted = language_.Scan(*output, &input);
    // A grammar may not know a respelled value, so without this the formatter alone judges syntax.
    if (options_.keeps_meaning) CheckMeaning(input, formatted);
    if (options_.keeps_comments) CheckComments(input, formatted);
    if (format_(text) != output)
      Report(Oracle::kNondeterministic, "the same input gives different outputs");
    if (second == output) return;
    const std::vector<LayoutChange> changes = CompareLayouts(formatted, *second, {});
    if (!changes.empty()) Report(Oracle::kNonIdempotent, "on the second pass " + changes[0].shape);
  }

  // Empty if the bytes should be mutated instead.
  std::optional<std::string> Mutate(std::string_view text, Dice& dice) {
    if (dice.Chance(kShareOfBytes)) return std::nullopt;
    const std::optional<Tree> tree = Parse(text);
    if (!tree) return dice.Chance(kShareOfFreshStarts) ? Declaration(dice) : std::nullopt;
    if (tree->tokens().empty()) return Declaration(dice);
    if (dice.Chance(kShareOfComments)) return WithComment(text, dice);
    if (language_.grammar() == nullptr) return std::nullopt;
    if (dice.Chance(kShareOfDeclarations)) return WithDeclaration(*tree, dice);
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      if (const auto next = mutator().Step(*tree, 0, dice)) return std::string(next->text());
    }
    return std::nullopt;
  }

 private:
  std::optional<Tree> Parse(std::string_view text) const {
    return IsPlainText(text) ? language_.TryParse(text) : std::nullopt;
  }

  void CheckMeaning(const Tree& input, const Tree& output) const {
    const std::optional<MeaningDoubt> doubt = CompareMeaning(dialect_, output, input);
    if (!doubt) return;
    if (doubt->has_new_errors) Report(Oracle::kOutputUnparsable, "the output does not parse");
    Report(Oracle::kMeaningChanged, "the output is another program");
  }

  void CheckComments(const Tree& input, const Tree& output) const {
    if (SameCommentWords(input.text(), input.comments(), output)) return;
    std::vector<Violation> violations;
    AddCommentViolations(FindCommentDamage(dialect_, input, output), {}, violations);
    if (!violations.empty()) Report(violations[0].oracle, CommentDetail(violations[0].oracle));
  }

  // Loaded late, as replaying and shrinking start a process for each input and never mutate.
  const Mutator& mutator() {
    return *OrExit([this] {
      if (!material_) material_.emplace(options_.language, Strings());
      return &material_->mutator();
    });
  }

  // A whole small program.
  std::optional<std::string> Declaration(Dice& dice) {
    const std::vector<Tree>& all = mutator().stock().declarations();
    return all.empty() ? std::nullopt : std::optional(std::string(dice.OneOf(all).text()));
  }

  std::optional<std::string> WithDeclaration(const Tree& tree, Dice& dice) {
    const std::optional<std::string> program = Declaration(dice);
    if (!program) return std::nullopt;
    const Stock& stock = mutator().stock();
    std::string longer =
        fmt::format("{}\n{}", tree.text(), program->substr(stock.prelude().size()));
    return stock.ParseLegal(longer, &tree) ? std::optional(std::move(longer)) : std::nullopt;
  }

  std::optional<std::string> WithComment(std::string_view text, Dice& dice) const {
    const Seed seed(language_, text);
    if (comments_.empty() || seed.gaps().empty()) return std::nullopt;
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      const Site site{static_cast<uint32_t>(dice.Below(seed.gaps().size())), dice.OneOf(comments_)};
      if (!IsLegal(seed, site)) continue;
      // Comments are followed by their words, so the new one should differ from the earlier ones.
      int marker = static_cast<int>(dice.Below(kMaxMarkers / 2));
      return Splice(text, {RenderComments(seed, seed.gaps()[site.gap], *site.recipe, marker)});
    }
    return std::nullopt;
  }

  const Formatter format_;
  const Options options_;
  // The formatter is no process, so these stay empty.
  const TargetSpec spec_{};
  const Pin pin_{};
  const Dialect dialect_;
  const Language& language_;
  std::vector<const Recipe*> comments_;
  std::optional<Material> material_;
};

Harness::Harness(const char* data, Formatter format, const Options& options)
    : state_(OrExit([&] {
        if (!std::filesystem::is_directory(data))
          Fail("fuzzd's data is no longer in {}; build the harness again", data);
        SetShareDir(data);
        return std::make_unique<State>(std::move(format), options);
      })) {}

Harness::~Harness() = default;

void Harness::Test(const uint8_t* data, size_t size) const {
  state_->Test({reinterpret_cast<const char*>(data), size});
}

size_t Harness::Mutate(uint8_t* data, size_t size, size_t max_size, unsigned seed,
                       ByteMutator mutate_bytes) {
  Dice dice{rc::Random(seed)};
  const auto text = state_->Mutate({reinterpret_cast<const char*>(data), size}, dice);
  if (!text || text->empty() || text->size() > max_size) return mutate_bytes(data, size, max_size);
  std::ranges::copy(*text, data);
  return text->size();
}

}  // namespace fuzzd::harness
