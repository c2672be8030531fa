#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "fuzzd/harness.h"
#include "generators/base/error.h"
#include "generators/probe/probe.h"
#include "generators/probe/render.h"
#include "generators/random/dice.h"
#include "generators/random/mutator.h"
#include "service/lanes/pieces_supply.h"
#include "service/oracle/judge.h"
#include "service/store/records.h"
#include "service/system/files.h"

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
  static const Regex kControl(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\r([^\n]|$))");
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

// What the line says of a violation: the same for all inputs that show one bug. Empty for one that
// the options leave out.
std::string DetailOf(const Violation& violation, const Verdict& verdict, const Options& options) {
  const auto if_kept = [](bool kept, const char* detail) { return kept ? detail : ""; };
  switch (violation.oracle) {
    case Oracle::kMeaningChanged:
      return if_kept(options.keeps_meaning, "the output is another program");
    case Oracle::kOutputUnparsable:
      return if_kept(options.keeps_meaning, "the output does not parse");
    case Oracle::kCommentLost:
      return if_kept(options.keeps_comments, "the output lacks a comment");
    case Oracle::kCommentDuplicated:
      return if_kept(options.keeps_comments, "the output repeats a comment");
    case Oracle::kCommentReordered:
      return if_kept(options.keeps_comments, "comments change places");
    case Oracle::kNondeterministic:
      return violation.note;
    default:
      return verdict.first->ok() ? "on the second pass " + violation.detail : "";
  }
}

TargetSpec SpecOf(Formatter format, const Options& options) {
  const std::string toml = "command = ['harness']\nlanguages = " + ToTomlList({options.language});
  TargetSpec spec = TargetSpec::Read("the harness", Table::Parse(toml, "the harness"));
  spec.function = std::move(format);
  return spec;
}

}  // namespace

class Harness::State {
 public:
  State(Formatter format, Options options)
      : options_(std::move(options)),
        target_(SpecOf(std::move(format), options_), Pin()),
        lang_(*target_.languages()[0]),
        language_(lang_.language()) {
    for (const CommentKind& kind : lang_.book().kinds())
      comments_.push_back(lang_.book().Find(kind.name));
  }

  void Test(std::string_view text) {
    // A lenient formatter owes nothing but to survive what is no program.
    if (!Parse(text)) {
      const Formatter& format = target_.spec().function;
      if (const std::optional<std::string> output = format(text)) format(*output);
      return;
    }
    const Verdict verdict =
        judge().RunOne({std::string(text)}, {.ask = {.fresh = true}, .repeats = 1});
    if (verdict.violations.empty() || (judge().validator && !verdict.validated)) return;
    if (verdict.first->ok() && !verdict.second->ok())
      Report(Oracle::kOutputUnparsable, "the formatter rejects its own output");
    for (const Violation& violation : verdict.violations) {
      if (const std::string detail = DetailOf(violation, verdict, options_); !detail.empty())
        Report(violation.oracle, detail);
    }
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

  // Made late, as it starts the language's parser.
  Judge& judge() {
    return *OrExit([this] { return &judges_.For(lang_); });
  }

  // Loaded late, as replaying and shrinking start a process for each input and never mutate.
  const Mutator& mutator() {
    return *OrExit([this] {
      if (!seeds_) mutator_.emplace(*(seeds_ = LoadSeedPieces(options_.language)));
      return &*mutator_;
    });
  }

  // A whole small program.
  std::optional<std::string> Declaration(Dice& dice) {
    const std::vector<Tree>& all = mutator().pieces().declarations();
    return all.empty() ? std::nullopt : std::optional(std::string(dice.OneOf(all).text()));
  }

  std::optional<std::string> WithDeclaration(const Tree& tree, Dice& dice) {
    const std::optional<std::string> program = Declaration(dice);
    if (!program) return std::nullopt;
    const SeedPieces& seeds = mutator().pieces();
    std::string longer =
        fmt::format("{}\n{}", tree.text(), program->substr(seeds.prelude().size()));
    return seeds.ParseLegal(longer, &tree) ? std::optional(std::move(longer)) : std::nullopt;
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

  const Options options_;
  const Target target_;
  const TargetLanguage& lang_;
  const Stop stop_{};
  Judges judges_{target_, stop_};
  const Language& language_;
  std::vector<const Recipe*> comments_;
  std::shared_ptr<const SeedPieces> seeds_;
  std::optional<Mutator> mutator_;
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
  Dice dice(seed, 0);
  const auto text = state_->Mutate({reinterpret_cast<const char*>(data), size}, dice);
  if (!text || text->empty() || text->size() > max_size) return mutate_bytes(data, size, max_size);
  std::ranges::copy(*text, data);
  return text->size();
}

}  // namespace fuzzd::harness
