// The matrix lane: every construct in every context.
#include <fmt/core.h>

#include "generators/base/error.h"
#include "generators/matrix/matrix.h"
#include "service/lanes/lane.h"
#include "service/lanes/written.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

constexpr uint64_t kCellsPerBlock = 128;
constexpr PacedSource::Pace kCellPace = {
    .work = kBytesPerPackedProgram, .most = 32 * kCellsPerBlock, .block = kCellsPerBlock};
constexpr std::string_view kCellPrefix = "matrix:";

ptrdiff_t CountLines(std::string_view text) { return std::ranges::count(text, '\n'); }

std::optional<Violation> CheckStaysFlat(std::string_view output, std::string_view of_twin) {
  if (CountLines(output) <= CountLines(of_twin)) return std::nullopt;
  return Violation{Oracle::kLineBreaks, "flat is broken",
                   "a construct on one line is broken over several"};
}

std::optional<Violation> CheckIsBroken(std::string_view output, std::string_view of_twin) {
  if (CountLines(output) > CountLines(of_twin)) return std::nullopt;
  return Violation{Oracle::kLineBreaks, "stays flat",
                   "a construct that must break stays on one line"};
}

// The input has a construct on one line where its twin has a name.
constexpr Relation kFlatRelation{
    .name = "flat",
    .has_twin = true,
    .judge =
        [](const Judge& judge, auto cases, const JudgeOptions& options) {
          return JudgePromise(judge, cases, options, CheckStaysFlat);
        },
    .is_shrunk_by_lane = true};
// The same, but the construct is one that the target always breaks.
constexpr Relation kMustBreakRelation{
    .name = "must-break",
    .has_twin = true,
    .judge =
        [](const Judge& judge, auto cases, const JudgeOptions& options) {
          return JudgePromise(judge, cases, options, CheckIsBroken);
        },
    .is_shrunk_by_lane = true};

Written WrittenOf(const Cell& cell) {
  return {{.kind = std::string(kCellPrefix) + cell.name, .offsets = {0}},
          cell.bare,
          cell.comment,
          fmt::format("{} in {}", cell.construct->name, cell.context->name)};
}

class MatrixSource : public PacedSource {
 public:
  MatrixSource(const SourceInput& input, const MatrixSelection& cells)
      : PacedSource(input.lang, kCellPace),
        packed_(input.packed),
        seeds_(input.pieces(false)),
        matrix_(*seeds_, input.lang.book(), cells),
        identity_(fmt::format("matrix from {}, {}; {}; {}", seeds_->Hash(),
                              Join(cells.constructs, " "), Join(cells.contexts, " "),
                              Join(cells.variants, " "))) {
    if (matrix_.unknown().empty()) return;
    const std::string complaint = fmt::format(
        "the matrix of {0} has no construct or context '{1}'; `fuzzctl generate --lane matrix "
        "--language {0}` lists them",
        lang().language().name(), Join(matrix_.unknown(), "', '"));
    if (lang().spec().languages.size() == 1) throw Error(complaint);
    Log("warning: {}", complaint);
  }

  uint64_t size() const override { return matrix_.size(); }
  std::string_view seed() const override { return identity_; }

 private:
  ChunkResult Run(const JudgeOf& judge_of, uint64_t begin, uint64_t end) const override {
    Judge& judge = judge_of(lang());
    ChunkResult result;
    std::vector<std::vector<Cell>> cells;
    std::vector<WrittenBlock> blocks;
    for (uint64_t index = begin; index < end; ++index) {
      if (index == begin || index % kCellsPerBlock == 0) {
        judge.stop.Check();
        blocks.push_back({&result});
        cells.emplace_back();
      }
      Cell cell = matrix_.At(index);
      if (cell.bare.empty()) {
        ++result.skipped;
        continue;
      }
      cell.program.is_alone |= !packed_ || judge.lang.spec().formats_a_range;
      blocks.back().written.push_back(WrittenOf(cell));
      blocks.back().programs.push_back(std::move(cell.program));
      cells.back().push_back(std::move(cell));
    }
    const std::vector<std::vector<bool>> passed = JudgeInPacks(judge, blocks);
    std::vector<const Cell*> flat;
    for (size_t block = 0; block < cells.size() && lang().spec().keeps_breaks; ++block) {
      for (size_t i = 0; i < cells[block].size(); ++i) {
        if (cells[block][i].is_flat && passed[block][i]) flat.push_back(&cells[block][i]);
      }
    }
    CheckBreaks(judge, flat, result);
    return result;
  }

  // The twin has the plainest thing in the same place.
  Case BreaksCase(const Cell& cell, const Context& context) const {
    const bool must_break = Contains(lang().spec().must_break, cell.construct->name);
    return {context.program.Fill(cell.construct->flat), context.program.Fill(cell.sort->atom),
            must_break ? &kMustBreakRelation : &kFlatRelation};
  }

  void CheckBreaks(Judge& judge, const std::vector<const Cell*>& cells, ChunkResult& result) const {
    std::vector<Case> cases;
    cases.reserve(cells.size());
    for (const Cell* cell : cells) cases.push_back(BreaksCase(*cell, *cell->context));
    const std::vector<Verdict> verdicts = judge.Run(cases);
    for (size_t i = 0; i < cells.size(); ++i) {
      const Violation* violation = TrustedViolation(judge, verdicts[i]);
      if (violation == nullptr) continue;
      const Cell& cell = *cells[i];
      const bool anywhere =
          !judge.RunOne(BreaksCase(cell, PlainestContext(*cell.sort))).violations.empty();
      result.hits.push_back(
          WrittenHit(WrittenOf(cell).label, cases[i], *violation,
                     anywhere ? cell.construct->name : "in " + cell.context->name));
    }
  }

  const bool packed_;
  const std::shared_ptr<const SeedPieces> seeds_;
  const Matrix matrix_;
  const std::string identity_;
};

class MatrixLane : public Lane {
 public:
  explicit MatrixLane(const LaneSettings& all)
      : Lane("matrix", all, 4),
        cells_{table.List("constructs"), table.List("contexts"), table.List("variants")} {
    table.AllowOnly({"weight", "vary", "constructs", "contexts", "variants"});
    is_narrowed =
        !cells_.constructs.empty() || !cells_.contexts.empty() || !cells_.variants.empty();
    packs = true;
    version = 2;
    relations = {&kFlatRelation, &kMustBreakRelation};
  }

  std::unique_ptr<Source> Open(const SourceInput& input) const override {
    return std::make_unique<MatrixSource>(input, cells_);
  }

  std::optional<Case> Rebuild(const SourceInput& input, Label& label,
                              const Strings& /*swept*/) const override {
    if (!label.kind.starts_with(kCellPrefix)) return std::nullopt;
    const std::shared_ptr<const SeedPieces> seeds = input.pieces(false);
    const Matrix matrix(*seeds, input.lang.book(), {});
    const std::optional<Cell> cell = matrix.Find(label.kind.substr(kCellPrefix.size()));
    if (!cell || cell->bare.empty()) return std::nullopt;
    return CaseOf(seeds->language(), WrittenOf(*cell));
  }

  void Export(const SeedPieces& seeds, const Stop& stop, const TakeProgram& take) const override {
    const Profile& profile = seeds.language().profile();
    const RecipeBook book(profile.comments, {});
    const Matrix matrix(seeds, book, cells_);
    if (!matrix.unknown().empty())
      Fail("the matrix of {} has no construct or context '{}'", profile.name,
           Join(matrix.unknown(), "', '"));
    for (uint64_t index = 0, taken = 0;
         index < matrix.size() && taken < settings.count.value_or(UINT32_MAX); ++index) {
      stop.Check();
      const Cell cell = matrix.At(index);
      if (cell.bare.empty()) continue;
      take(ReplaceAll(cell.name, "/", ".") + profile.extensions[0],
           CaseOf(seeds.language(), WrittenOf(cell)).input);
      ++taken;
    }
  }

 private:
  const MatrixSelection cells_;
};

}  // namespace

std::unique_ptr<Lane> MakeMatrixLane(const LaneSettings& settings) {
  return std::make_unique<MatrixLane>(settings);
}

}  // namespace fuzzd
