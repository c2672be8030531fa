#include <algorithm>

#include "generators/base/error.h"
#include "generators/matrix/matrix.h"
#include "generators/syntax/kind_census.h"
#include "service/cli/command_line.h"
#include "service/system/source_files.h"

namespace fuzzd {
namespace {

constexpr uint32_t kDefaultCount = 100;

int ListMatrix(const Request& request, const SeedPieces& seeds) {
  const RecipeBook book(seeds.language().profile().comments, {});
  const MatrixSelection names = Matrix(seeds, book, {}).names();
  Print(request.json ? Dump({{"constructs", names.constructs},
                             {"contexts", names.contexts},
                             {"variants", names.variants}})
                     : fmt::format("constructs: {}\ncontexts: {}\nvariants: {}\n",
                                   Join(names.constructs, " "), Join(names.contexts, " "),
                                   Join(names.variants, " ")));
  return kExitPassed;
}

int GenerateCommand(const Request& request) {
  if (request.target.languages.size() > 1 || request.lanes.size() > 1)
    Fail("give one language and one lane");
  LaneSettings settings = request.LoadConfig().sweep.settings;
  const std::string lane = request.lanes.empty() ? "random" : request.lanes[0];
  Strings files;
  for (const std::string& path : request.operands) files.push_back(ReadSource(path));
  const auto loaded = LoadSeedPieces(request.target.languages[0], std::move(files));
  const SeedPieces& seeds = *loaded;
  if (request.out.empty() && lane == "matrix") return ListMatrix(request, seeds);
  if (request.out.empty()) Fail("say where the modules go with --out DIR");
  if (FindLane(settings, lane)->is_endless) settings.count = kDefaultCount;

  const Language& language = seeds.language();
  std::optional<KindCensus> census;
  if (language.grammar() != nullptr) census.emplace(language);
  std::vector<size_t> tokens;
  MakeFolders(request.out);
  FindLane(settings, lane)
      ->Export(seeds, Stop(), [&](const std::string& name, const std::string& text) {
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

}  // namespace

void AddGenerateCommand(CommandLine& line) {
  auto& r = line.NewRequest<Request>();
  Flags generate =
      line.Add(r, "generate", GenerateCommand, "Write random modules, or the matrix's cells",
               {"--language LANGUAGE --count 100 --seed 7 -o modules/"});
  generate.Operands("FILE", 0, CommandLine::kMany, "More code to take subtrees from");
  generate
      .Value("--language", r.target.languages, "NAME",
             "A bundled language, or the path of a profile")
      ->required();
  generate.Value("--lane", r.lanes, "NAME",
                 "random, or matrix; without --out, that lists its names");
  generate.Value("--seed", r.seed, "N", "Names the series of modules [0]");
  generate.Value("-o,--out", r.out, "DIR", "The folder for them");
  generate.Programs();
}

}  // namespace fuzzd
