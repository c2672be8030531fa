#include "generators/matrix/matrix.h"

#include <fmt/core.h>

#include "generators/base/error.h"
#include "service/sources/sources.h"
#include "service/sources/written.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

constexpr PacedSource::Pace kPace = {.work = kBytesPerFormat, .most = 1000};
constexpr std::string_view kPrefix = "matrix:";

Written WrittenOf(const Cell& cell) {
  return {{.kind = std::string(kPrefix) + cell.name, .offsets = {0}},
          cell.bare,
          cell.comment,
          fmt::format("{} in {}", cell.construct->name, cell.context->name)};
}

class MatrixSource : public PacedSource {
 public:
  explicit MatrixSource(const SourceInput& input)
      : PacedSource(input.dialect, kPace),
        material_(input.material(false)),
        matrix_(material_->stock(), input.dialect.book(), input.settings.cells),
        identity_(fmt::format("matrix from {}, {}; {}; {}", material_->hash(),
                              Join(input.settings.cells.constructs, " "),
                              Join(input.settings.cells.contexts, " "),
                              Join(input.settings.cells.variants, " "))) {
    if (matrix_.unknown().empty()) return;
    const std::string complaint = fmt::format(
        "the matrix of {0} has no construct or context '{1}'; `fuzzctl generate --lane matrix "
        "--language {0}` lists them",
        dialect().language().name(), Join(matrix_.unknown(), "', '"));
    if (dialect().spec().languages.size() == 1) throw Error(complaint);
    Log("warning: {}", complaint);
  }

  uint64_t size() const override { return matrix_.size(); }
  std::string_view seed() const override { return identity_; }

  std::optional<Case> Rebuild(const Label& label) const override {
    if (!label.kind.starts_with(kPrefix)) return std::nullopt;
    const std::optional<Cell> cell = matrix_.Find(label.kind.substr(kPrefix.size()));
    if (!cell || cell->bare.empty()) return std::nullopt;
    return CaseOf(dialect().language(), WrittenOf(*cell));
  }

 private:
  ChunkResult Run(Judge& judge, uint64_t begin, uint64_t end) const override {
    ChunkResult result;
    std::vector<Cell> cells;
    std::vector<Written> written;
    for (uint64_t index = begin; index < end; ++index) {
      Cell cell = matrix_.At(index);
      if (cell.bare.empty()) {
        ++result.skipped;
        continue;
      }
      written.push_back(WrittenOf(cell));
      cells.push_back(std::move(cell));
    }
    const std::vector<Verdict> verdicts = JudgeWritten(judge, written, result);
    std::vector<const Cell*> flat;
    for (size_t i = 0; i < cells.size() && dialect().spec().keeps_breaks; ++i) {
      if (cells[i].is_flat && verdicts[i].passed()) flat.push_back(&cells[i]);
    }
    CheckBreaks(judge, flat, result);
    return result;
  }

  // The twin has the plainest thing in the same place.
  Case BreaksCase(const Cell& cell, const Context& context) const {
    const bool must_break = Contains(dialect().spec().must_break, cell.construct->name);
    return {context.program.Fill(cell.construct->flat), context.program.Fill(cell.sort->atom),
            must_break ? Relation::kMustBreak : Relation::kFlat};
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

  const std::shared_ptr<const Material> material_;
  const Matrix matrix_;
  const std::string identity_;
};

}  // namespace

std::unique_ptr<Source> MakeMatrixSource(const SourceInput& input) {
  return std::make_unique<MatrixSource>(input);
}

}  // namespace fuzzd
