#include <algorithm>

#include "generators/base/error.h"
#include "service/cli/command_line.h"
#include "service/compare/comparison.h"
#include "service/run/corpus_store.h"
#include "service/system/guardian.h"
#include "service/target/arguments.h"

namespace fuzzd {
namespace {

struct CompareRequest : Request {
  TargetChoice reference;
  Strings translate;
  std::optional<double> floor;
  std::string snapshots;
  std::string ledger;
};

using Result = ComparedFile::Result;

Strings WritePrograms(const CompareRequest& request, const Config& config, const Target& target,
                      const Path& folder, const Stop& stop) {
  if (!request.operands.empty()) Fail("give either --lane or files");
  for (const std::string& language : target.spec().languages) {
    const auto seeds = LoadSeedPieces(language);
    for (const std::string& lane : request.lanes) {
      FindLane(config.sweep.settings, lane)
          ->Export(*seeds, stop, [&](const std::string& name, const std::string& text) {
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

int CompareCommand(const CompareRequest& request) {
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
  const auto is_narrowed = [&](const std::string& lane) {
    return FindLane(config.sweep.settings, lane)->is_narrowed;
  };
  const bool whole_trees =
      std::ranges::none_of(request.lanes, is_narrowed) &&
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

}  // namespace

void AddCompareCommand(CommandLine& line) {
  auto& r = line.NewRequest<CompareRequest>();
  Flags compare = line.Add(r, "compare", CompareCommand, "Compare a target with another formatter",
                           {"--target NAME --reference OTHER-NAME --floor 0.95 src/"});
  compare.Operands("PATH", 0, CommandLine::kMany, "Files or trees [the bundled corpus]");
  compare.Target();
  compare.Jobs();
  compare.Value("--lane", r.lanes, "NAME",
                "Compare the programs of matrix or random, in place of files");
  compare.Value("--seed", r.seed, "N", "Names the series of modules [0]");
  compare.Programs();
  compare.Value("--reference", r.reference.name, "NAME", "The other formatter")->required();
  compare.Value("--reference-exe", r.reference.exe, "PATH", "Its executable");
  compare.Value("--reference-arg", r.reference.args, "ARG", "An argument for it");
  compare.app()
      .add_option_function<std::string>(
          "--translate",
          [&r](const std::string& words) { r.translate = CLI::detail::split_up(words); },
          "A command from the target's language to the reference's")
      ->type_name("WORDS");
  compare.Value("--floor", r.floor, "INDEX", "Fail below this similarity, from 0 to 1")
      ->check(CLI::Range(0.0, 1.0));
  compare.Value("--snapshots", r.snapshots, "DIR", "Keep a snapshot of each file that differs");
  compare.Value("--ledger", r.ledger, "FILE", "The intended differences");
}

}  // namespace fuzzd
