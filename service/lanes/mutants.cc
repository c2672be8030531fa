// The lanes that change one thing in a statement of a seed.
#include "generators/mutants/mutators.h"
#include "service/lanes/mutant_lane.h"

namespace fuzzd {
namespace {

// The vocabulary's substitutions for the lane, and what `more` lists.
std::unique_ptr<Lane> Substituting(const std::string& name, const LaneSettings& settings,
                                   int weight, const ListMutations& more = {}) {
  return std::make_unique<MutantLane>(
      name, settings, weight,
      [name, more](const MutantInput& input, const Excerpt& excerpt, Mutations& out) {
        ListSubstitutions(name, input, excerpt, out);
        if (more) more(input, excerpt, out);
      });
}

class DirectivesLane : public MutantLane {
 public:
  explicit DirectivesLane(const LaneSettings& all)
      : MutantLane("directives", all, 2, ListDirectives) {}

  std::string Objection(const TargetLanguage& lang) const override {
    const CommentSyntax& comments = lang.language().profile().comments;
    if (comments.line.empty() && comments.block_open.empty())
      return lang.language().name() + " has no comments";
    return lang.spec().directives.empty() ? "it declares no `directives`"
                                          : MutantLane::Objection(lang);
  }
};

}  // namespace

std::unique_ptr<Lane> MakeParensLane(const LaneSettings& settings) {
  return Substituting("parens", settings, 4, ListFillings);
}

std::unique_ptr<Lane> MakeLiteralsLane(const LaneSettings& settings) {
  return Substituting("literals", settings, 3);
}

std::unique_ptr<Lane> MakeNamesLane(const LaneSettings& settings) {
  return Substituting("names", settings, 3);
}

std::unique_ptr<Lane> MakeOptionalLane(const LaneSettings& settings) {
  return Substituting("optional", settings, 4, ListReshapings);
}

std::unique_ptr<Lane> MakeWidthLane(const LaneSettings& settings) {
  auto lane = std::make_unique<MutantLane>("width", settings, 2, ListStretchings);
  lane->scope = Scope::kEachSeed;  // The columns are most often right in the target's own layout.
  return lane;
}

std::unique_ptr<Lane> MakeDirectivesLane(const LaneSettings& settings) {
  return std::make_unique<DirectivesLane>(settings);
}

}  // namespace fuzzd
