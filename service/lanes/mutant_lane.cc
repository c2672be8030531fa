#include "service/lanes/mutant_lane.h"

#include "generators/base/hash.h"
#include "service/lanes/written.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

class MutantSource : public Source {
 public:
  MutantSource(const SourceInput& from, const MutantLane& lane)
      : Source(from.lang),
        lane_(lane),
        text_(from.seed),
        packed_(from.packed),
        seeds_(PiecesForSeed(from)),
        excerpts_(ExcerptsOf(from.lang.language(), text_, lane.needs_neighbours)),
        input_{*seeds_, seeds_->sorts(), from.lang.generator_options(), excerpts_},
        mutants_(lane.name, input_, lane.list) {}

  const MutantList& mutants() const { return mutants_; }
  uint64_t size() const override { return mutants_.size(); }
  std::string_view seed() const override { return text_; }
  uint64_t GroundAt(uint64_t index) const override { return mutants_.GroundAt(index); }
  uint64_t StepEnd(uint64_t begin, double /*work*/) const override {
    return mutants_.BlockEnd(begin);
  }
  double WorkOf(uint64_t indices) const override {
    return kBytesPerPackedProgram * static_cast<double>(indices);
  }

  std::vector<ChunkResult> RunAll(const JudgeOf& judge_of,
                                  std::span<const Chunk> chunks) const override {
    std::vector<ChunkResult> results(chunks.size());
    std::map<const TargetLanguage*, std::vector<MutantLane::Block>> blocks;
    for (size_t i = 0; i < chunks.size(); ++i) {
      const auto& source = static_cast<const MutantSource&>(*chunks[i].source);
      for (uint64_t index = chunks[i].begin; index < chunks[i].end;) {
        MutantLane::Block block{&source.input_, {}, source.packed_, &results[i]};
        for (const uint64_t end = std::min(source.mutants_.BlockEnd(index), chunks[i].end);
             index < end;)
          block.mutants.push_back(source.mutants_.At(index++));
        blocks[&source.lang()].push_back(std::move(block));
      }
    }
    for (const auto& [lang, alike] : blocks) lane_.JudgeBlocks(judge_of(*lang), alike);
    return results;
  }

 private:
  const MutantLane& lane_;
  const std::string text_;
  const bool packed_;
  const std::shared_ptr<const SeedPieces> seeds_;
  const std::vector<Excerpt> excerpts_;
  const MutantInput input_;
  const MutantList mutants_;
};

// The excerpts of a block that pass as they are, with the rules that they break all the same. Any
// other would make all its mutants fail, and is one hit.
using SoundExcerpts = std::map<size_t, std::vector<uint32_t>>;

std::vector<SoundExcerpts> JudgeExcerpts(Judge& judge, std::span<const MutantLane::Block> blocks) {
  std::vector<SoundExcerpts> sound(blocks.size());
  std::vector<ChunkResult> results(blocks.size());
  std::vector<WrittenBlock> hosts;
  for (const MutantLane::Block& block : blocks) {
    const size_t at = hosts.size();
    std::map<size_t, Label> labels;
    for (const Mutant& mutant : block.mutants) labels.try_emplace(mutant.excerpt, mutant.label);
    WrittenBlock& own = hosts.emplace_back(WrittenBlock{&results[at]});
    for (const auto& [index, label] : labels) {
      const Excerpt& excerpt = block.input->excerpts[index];
      const Ruling ruling = block.input->seeds.Rule(excerpt.tree);
      sound[at][index] = ruling.objections;
      const std::string kind = label.kind.substr(0, label.kind.find(':')) + ":excerpt";
      own.written.push_back({{.kind = kind, .offsets = {excerpt.offset}},
                             std::string(excerpt.text()),
                             {},
                             "",
                             true,
                             !ruling.objections.empty()});
      own.programs.push_back(Packable::Of(block.input->seeds, excerpt.tree, ruling));
      own.programs.back().is_alone |= !block.is_packed || judge.lang.spec().formats_a_range;
    }
  }
  const std::vector<std::vector<bool>> passed = JudgeInPacks(judge, hosts);
  for (size_t at = 0; at < blocks.size(); ++at) {
    size_t next = 0;
    std::erase_if(sound[at], [&](const auto& /*entry*/) { return !passed[at][next++]; });
    std::ranges::move(results[at].hits, std::back_inserter(blocks[at].result->hits));
  }
  return sound;
}

// Whether the parser takes a mutant that the grammar or the rules are unsure of.
bool IsVouchedFor(const Judge& judge, const Mutant& mutant, bool parses, bool breaks_rules) {
  const bool is_slow = judge.lang.language().profile().validator.is_slow &&
                       !mutant.mutation->is_alone && mutant.mutation->count > 1;
  // A parser that has no strict one beside it lets much pass that the language forbids.
  const bool may_ask =
      parses ? !breaks_rules || judge.strict_validator : mutant.mutation->may_baffle_grammar;
  return may_ask && !is_slow && judge.validator && judge.validator->AskOne(mutant.text)->ok();
}

void Admit(const Judge& judge, const MutantLane::Block& block, const Mutant& mutant,
           const std::vector<uint32_t>& excused, WrittenBlock& admitted) {
  const MutantInput& input = *block.input;
  const Language& language = input.language();
  std::optional<Tree> tree = language.TryParse(mutant.text);
  // The lexer knows that a directive takes a whole line, which a grammar may not.
  if (tree && language.profile().lexer && language.Scan(mutant.text).errors() > 0) tree.reset();
  const Ruling ruling = tree ? input.seeds.Rule(*tree) : Ruling();
  const auto is_new = [&](uint32_t rule) {
    return std::ranges::count(ruling.objections, rule) > std::ranges::count(excused, rule);
  };
  const bool breaks_rules = std::ranges::any_of(ruling.objections, is_new);
  const bool is_sure = tree && !breaks_rules && !mutant.mutation->is_doubtful;
  if (!is_sure && !IsVouchedFor(judge, mutant, tree.has_value(), breaks_rules)) {
    ++block.result->skipped;
    return;
  }
  admitted.written.push_back(
      {mutant.label, mutant.text, {}, mutant.place, true, !ruling.objections.empty()});
  admitted.programs.push_back(tree ? Packable::Of(input.seeds, *tree, ruling, mutant.changed)
                                   : Packable{mutant.text});
  admitted.programs.back().is_alone |=
      mutant.mutation->is_alone || !block.is_packed || judge.lang.spec().formats_a_range;
}

}  // namespace

std::shared_ptr<const SeedPieces> PiecesForSeed(const SourceInput& input) {
  const std::string& locator = input.lang.locator();
  if (!SomeSeedsOf(locator, 1).empty()) return input.pieces(false);
  return std::make_shared<SeedPieces>(input.lang.language(), LoadVocabulary(locator),
                                      Strings{std::string(input.seed)});
}

std::string HashOfBundledPieces(const TargetLanguage& lang) {
  return Sha256(LoadVocabulary(lang.locator()).hash +
                Join(SomeSeedsOf(lang.locator(), SIZE_MAX), "\f"));
}

MutantLane::MutantLane(std::string lane, const LaneSettings& all, int default_weight,
                       ListMutations list)
    : Lane(std::move(lane), all, default_weight), list(std::move(list)) {
  table.AllowOnly({"weight", "vary"});
  scope = Scope::kEachFile;
  packs = has_ground = true;
}

std::string MutantLane::Objection(const TargetLanguage& lang) const {
  return lang.language().grammar() == nullptr ? lang.language().name() + " has no grammar" : "";
}

std::string MutantLane::CursorKeyFor(const TargetLanguage& lang) const {
  return HashOfBundledPieces(lang);
}

std::unique_ptr<Source> MutantLane::Open(const SourceInput& input) const {
  return std::make_unique<MutantSource>(input, *this);
}

std::optional<Case> MutantLane::Rebuild(const SourceInput& input, Label& label,
                                        const Strings& /*swept*/) const {
  const std::optional<Mutant> mutant = MutantSource(input, *this).mutants().Find(label);
  if (!mutant) Fail<NotFound>("{}: the {} lane has no such probe", label.ToString(), name);
  return CaseOf(*mutant);
}

void MutantLane::JudgeBlocks(Judge& judge, std::span<const Block> blocks) const {
  const std::vector<SoundExcerpts> sound = JudgeExcerpts(judge, blocks);
  std::vector<WrittenBlock> admitted;
  for (const Block& block : blocks) {
    judge.stop.Check();
    const SoundExcerpts& hosts = sound[admitted.size()];
    admitted.push_back({block.result});
    for (const Mutant& mutant : block.mutants) {
      if (hosts.contains(mutant.excerpt) &&
          mutant.text != block.input->excerpts[mutant.excerpt].text()) {
        Admit(judge, block, mutant, hosts.at(mutant.excerpt), admitted.back());
      } else {
        ++block.result->skipped;
      }
    }
  }
  JudgeInPacks(judge, admitted);
}

}  // namespace fuzzd
