#include "service/sources/export.h"

#include "generators/base/error.h"
#include "generators/matrix/matrix.h"
#include "generators/random/modules.h"
#include "service/sources/written.h"

namespace fuzzd {

void ForEachProgram(const Material& material, const std::string& lane, const LaneSettings& settings,
                    const Stop& stop, const TakeProgram& take) {
  const Language& language = material.stock().language();
  const RecipeBook book(language.profile().comments, {});
  const std::string& extension = language.profile().extensions[0];
  if (lane == "random") {
    if (!settings.count) Fail("say how many modules with --count");
    for (uint32_t index = 0; index < *settings.count; ++index) {
      stop.Check();
      take(fmt::format("random-{}-{}{}", settings.series(), index, extension),
           ModuleAt(material.mutator(), book, settings.modules, settings.series(), index).text);
    }
    return;
  }
  if (lane != "matrix") Fail("only the programs of the random and matrix lanes can be written out");
  const Matrix matrix(material.stock(), book, settings.cells);
  if (!matrix.unknown().empty())
    Fail("the matrix of {} has no construct or context '{}'", language.name(),
         Join(matrix.unknown(), "', '"));
  for (uint64_t index = 0, taken = 0;
       index < matrix.size() && taken < settings.count.value_or(UINT32_MAX); ++index) {
    stop.Check();
    const Cell cell = matrix.At(index);
    if (cell.bare.empty()) continue;
    take(ReplaceAll(cell.name, "/", ".") + extension,
         CaseOf(language, {{}, cell.bare, cell.comment}).input);
    ++taken;
  }
}

}  // namespace fuzzd
