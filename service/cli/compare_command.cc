#include <algorithm>
#include "generators/base/error.h"
#include "service/cli/commands.h"
#include "service/compare/ledger.h"
#include "service/report/json.h"
#include "service/sources/export.h"
#include "service/sweep/corpus_store.h"
#include "service/system/guardian.h"
#include "service/target/arguments.h"

namespace fuzzd {
namespace {

using Result = ComparedFile::Result;

Strings WritePrograms(const Request& request, const Config& config, const Target& target,
                      const Path& folder, const Stop& stop) {
  if (!request.operands.empty()) Fail("give either --lane or files");
  for (const std::string& language : target.spec().languages) {
    const Material material(language, {});
    for (const std::string& lane : request.lanes) {
      ForEachProgram(material, lane, config.sweep.settings, stop,
                     [&](const std::string& name, const std::string& text) {
                       WriteFile(folder / name, text);
                     });
    }
  }
  return {folder};
}

std::string Lines(std::string_view what, const Strings& names) {
  std::string text;
  for (const std::string& name : names) text += fmt::format("{}: {}\n", what, name);
  return text;
}

}  // namespace

int CompareCommand(const Request& request) {
  const Config config = request.LoadConfig();
  const Ledger ledger = request.ledger.empty() ? Ledger() : ReadLedger(request.ledger);
  Database db = request.OpenState();
  Stop stop;
  const auto target = Target::Surveyed(request.Spec(config, Prefer::kConfig), stop);
  const auto reference =
      Target::Surveyed(ChooseTarget(config, db, request.reference, Prefer::kConfig), stop);
  if (target->build() == reference->build())
    Fail("the reference is the target itself, so there is nothing to compare");
  ComparisonOptions options{.translate = AnchorCommand(request.translate, {}),
                            .jobs = request.Jobs()};
  if (!request.snapshots.empty()) options.snapshots = request.snapshots;
  const Scratch written;
  const Strings roots = request.lanes.empty()
                            ? CorpusRoots(target->spec(), request.operands, request.state, stop)
                            : WritePrograms(request, config, *target, written.path(), stop);
  const std::vector<ComparedFile> files =
      Compare(*target, *reference, ListCorpus(*target, roots, stop), options, stop);

  const auto count = [&](Result result) {
    return std::ranges::count(files, result, &ComparedFile::result);
  };
  const int64_t compared = std::ranges::count_if(files, &ComparedFile::was_compared);
  if (compared * 10 <= count(Result::kReferenceFails)) {
    Fail("the reference, {}, formats only {} of {}", reference->spec().name, compared,
         Count(std::ssize(files), "file"));
  }
  const double similarity = SimilarityIndex(files);
  const LedgerCheck check = CheckLedger(ledger, files);
  const bool below_floor = similarity < request.floor.value_or(0);
  // A floor alone allows differences. Named files are only a part of what a ledger may list.
  const bool checks_files = !request.ledger.empty() || !request.floor;
  const MatrixSelection& cells = config.sweep.settings.cells;
  const bool whole_trees =
      cells.constructs.empty() && cells.contexts.empty() && cells.variants.empty() &&
      std::ranges::none_of(request.operands, [](const std::string& path) { return IsFile(path); });
  const Strings unseen = whole_trees ? check.unseen : Strings();
  const bool passed =
      !below_floor &&
      (!checks_files || (check.unlisted.empty() && check.stale.empty() && unseen.empty()));
  if (request.json) {
    Print(Dump({{"target", target->spec().name},
                {"reference", reference->spec().name},
                {"similarity", similarity},
                {"floor", OrNull(request.floor)},
                {"same", count(Result::kSame)},
                {"different", count(Result::kDifferent)},
                {"target_failed", count(Result::kTargetFails)},
                {"reference_failed", count(Result::kReferenceFails)},
                {"unusable", count(Result::kUnusable)},
                {"unlisted", check.unlisted},
                {"stale", check.stale},
                {"unseen", unseen},
                {"passed", passed}}));
  } else {
    Print(Printable(Lines(request.ledger.empty() ? "differs" : "differs, and is not in the ledger",
                          check.unlisted) +
                    Lines("agrees; remove it from the ledger", check.stale) +
                    Lines("in the ledger, but not among the compared files", unseen)));
    Print(fmt::format(
        "{}: {} the same, {} different, {} that only {} fails on, {} that {} fails on, {} "
        "unusable\nsimilarity index {:.5f}{}\n",
        Count(std::ssize(files), "file"), count(Result::kSame), count(Result::kDifferent),
        count(Result::kTargetFails), target->spec().name, count(Result::kReferenceFails),
        reference->spec().name, count(Result::kUnusable), similarity,
        below_floor ? fmt::format(", below the floor of {}", request.floor.value_or(0)) : ""));
  }
  return passed ? kExitPassed : kExitFindings;
}

}  // namespace fuzzd
