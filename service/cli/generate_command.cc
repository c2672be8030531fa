#include <algorithm>

#include "generators/base/error.h"
#include "generators/matrix/matrix.h"
#include "generators/syntax/kind_census.h"
#include "service/cli/commands.h"
#include "service/report/json.h"
#include "service/sources/export.h"

namespace fuzzd {
namespace {

constexpr uint32_t kDefaultCount = 100;

int ListMatrix(const Request& request, const Material& material) {
  const RecipeBook book(material.stock().language().profile().comments, {});
  const MatrixSelection names = Matrix(material.stock(), book, {}).names();
  Print(request.json ? Dump({{"constructs", names.constructs},
                             {"contexts", names.contexts},
                             {"variants", names.variants}})
                     : fmt::format("constructs: {}\ncontexts: {}\nvariants: {}\n",
                                   Join(names.constructs, " "), Join(names.contexts, " "),
                                   Join(names.variants, " ")));
  return kExitPassed;
}

}  // namespace

int GenerateCommand(const Request& request) {
  if (request.target.languages.size() > 1 || request.lanes.size() > 1)
    Fail("give one language and one lane");
  LaneSettings settings = request.LoadConfig().sweep.settings;
  const std::string lane = request.lanes.empty() ? "random" : request.lanes[0];
  Strings files;
  for (const std::string& path : request.operands) files.push_back(ReadSource(path));
  const Material material(request.target.languages[0], std::move(files));
  if (request.out.empty() && lane == "matrix") return ListMatrix(request, material);
  if (request.out.empty()) Fail("say where the modules go with --out DIR");
  if (lane == "random" && !settings.count) settings.count = kDefaultCount;

  const Language& language = material.stock().language();
  std::optional<KindCensus> census;
  if (language.grammar() != nullptr) census.emplace(language);
  std::vector<size_t> tokens;
  MakeFolders(request.out);
  ForEachProgram(material, lane, settings, Stop(),
                 [&](const std::string& name, const std::string& text) {
                   WriteFile(Path(request.out) / name, text);
                   tokens.push_back(language.Parse(text).tokens().size());
                   if (census) census->Add(text);
                 });
  if (tokens.empty()) Fail("the matrix of {} has no such cell", language.name());
  std::ranges::sort(tokens);
  const size_t median = tokens[tokens.size() / 2];
  const size_t kinds = census ? census->kinds() : 0;
  const Strings unused = census ? census->Unused() : Strings();
  Print(request.json
            ? Dump({{"files", tokens.size()},
                    {"median_tokens", median},
                    {"kinds", kinds},
                    {"unused_kinds", unused}})
            : fmt::format(
                  "wrote {} to {}; the median has {} tokens, and they use {} of {} node kinds\n",
                  Count(std::ssize(tokens), "file"), Printable(request.out), median,
                  kinds - unused.size(), kinds));
  return kExitPassed;
}

}  // namespace fuzzd
