#include "service/compare/comparison.h"

#include <algorithm>
#include <atomic>

#include "generators/base/error.h"
#include "service/oracle/judge.h"
#include "service/report/markdown.h"
#include "service/system/environment.h"
#include "service/system/files.h"
#include "service/system/git.h"
#include "service/system/log.h"
#include "service/system/source_files.h"
#include "service/system/threads.h"
#include "service/target/command.h"

namespace fuzzd {
namespace {

using Result = ComparedFile::Result;

constexpr size_t kFilesPerBatch = 50;

int64_t CountLines(std::string_view text) {
  return std::ranges::count(text, '\n') + static_cast<int>(!text.empty() && text.back() != '\n');
}

class Comparer {
 public:
  Comparer(const Target& target, const Target& reference, const ComparisonOptions& options,
           const Stop& stop)
      : ours_(target, stop), theirs_(reference, stop), options_(options), stop_(stop) {}

  // The files are of one language.
  void Run(std::span<const CorpusFile> files, std::span<ComparedFile> results) {
    Strings inputs;
    Strings translated;
    std::vector<ComparedFile*> usable;
    for (size_t i = 0; i < files.size(); ++i) {
      results[i].name = files[i].name();
      try {
        inputs.push_back(ReadSource(files[i].path));
      } catch (const Error& error) {
        Log("warning: left out: {}", error.what());
        results[i].result = Result::kUnusable;
        continue;
      }
      translated.push_back(Translate(inputs.back(), results[i].name));
      usable.push_back(&results[i]);
    }
    const auto ours = Format(ours_.For(*files[0].lang), inputs);
    const auto theirs = Format(theirs_.For(ReferenceLanguage(*files[0].lang)), translated);
    for (size_t i = 0; i < usable.size(); ++i) Settle(inputs[i], *ours[i], *theirs[i], *usable[i]);
  }

 private:
  static std::vector<OutcomePtr> Format(Judge& judge, const Strings& texts) {
    return judge.formatter->Ask(std::vector<std::string_view>(texts.begin(), texts.end()));
  }

  const TargetLanguage& ReferenceLanguage(const TargetLanguage& ours) const {
    const Target& reference = theirs_.target();
    if (const TargetLanguage* same = reference.FindLanguage(ours.language().name())) return *same;
    if (!options_.translate.empty()) return *reference.languages()[0];
    Fail("{} does not format {}; give --translate, or --language", reference.spec().name,
         ours.language().name());
  }

  std::string Translate(const std::string& text, const std::string& name) const {
    std::optional<Invocation> command = Expand(options_.translate, {});
    if (!command) return text;
    command->passed = {std::string(kEveryVariable)};
    Exit exit = RunProcess(*command, text, {}, stop_);
    if (!exit.ok())
      Fail("the translating command failed on {} ({}): {}", name, exit.Describe(),
           FirstLine(exit.err));
    return std::move(exit.out);
  }

  void Settle(const std::string& input, const Outcome& ours, const Outcome& theirs,
              ComparedFile& file) const {
    if (!theirs.ok()) {
      file.result = Result::kReferenceFails;
      return;
    }
    const std::string output = ours.ok() ? Translate(ours.output, file.name) : "";
    file.result = output == theirs.output ? Result::kSame : Result::kDifferent;
    if (!ours.ok()) file.result = Result::kTargetFails;
    file.lines = std::max(CountLines(output), CountLines(theirs.output));
    file.same_lines = CountLines(output);
    for (const Hunk& hunk : DiffLines(output, theirs.output))
      file.same_lines -= CountLines(hunk.before.In(output));
    if (!options_.snapshots) return;

    const Path path = *options_.snapshots / (file.name + ".snap.md");
    if (!file.differs()) {
      std::filesystem::remove(path);
      return;
    }
    ReplaceFile(path, MarkdownSection("Input", input) +
                          MarkdownSection(ours_.target().spec().name,
                                          ours.ok() ? output : ours.ending + "\n" + ours.message) +
                          MarkdownSection(theirs_.target().spec().name + " (the reference)",
                                          theirs.output) +
                          MarkdownSection("Diff", UnifiedDiff(theirs.output, output), "diff"));
  }

  Judges ours_;
  Judges theirs_;
  const ComparisonOptions& options_;
  const Stop& stop_;
};

}  // namespace

std::vector<ComparedFile> Compare(const Target& target, const Target& reference,
                                  const std::vector<CorpusFile>& files,
                                  const ComparisonOptions& options, Stop& stop) {
  std::vector<CorpusFile> sorted = files;
  const std::vector<Span> batches = BatchesOf(sorted, kFilesPerBatch);
  std::vector<ComparedFile> results(sorted.size());
  std::atomic<size_t> next = 0;
  RunThreads(options.jobs, stop, [&](int /*thread*/) {
    Comparer comparer(target, reference, options, stop);
    for (size_t index = next++; index < batches.size(); index = next++) {
      const Span batch = batches[index];
      comparer.Run(std::span(sorted).subspan(batch.begin, batch.size()),
                   std::span(results).subspan(batch.begin, batch.size()));
      ShowProgress(fmt::format("compared {} of {} files", batch.end, sorted.size()));
    }
  });
  ClearProgress();
  stop.Check();
  std::ranges::stable_sort(results, {}, &ComparedFile::name);
  return results;
}

double SimilarityIndex(const std::vector<ComparedFile>& files) {
  int64_t same = 0;
  int64_t all = 0;
  for (const ComparedFile& file : files) {
    same += file.same_lines;
    all += file.lines;
  }
  return all == 0 ? 1 : static_cast<double>(same) / static_cast<double>(all);
}

Ledger ReadLedger(const Path& file) {
  const Table root = ReadToml(file);
  root.AllowOnly({"difference"});
  Ledger ledger;
  for (const Table& entry : root.Children("difference")) {
    entry.AllowOnly({"file", "reason"});
    if (!ledger
             .emplace(Path(entry.RequiredString("file")).lexically_normal(),
                      entry.RequiredString("reason"))
             .second) {
      entry.Reject("file", "this file is listed twice");
    }
  }
  return ledger;
}

LedgerCheck CheckLedger(const Ledger& ledger, const std::vector<ComparedFile>& files) {
  LedgerCheck check;
  Ledger unseen = ledger;
  for (const ComparedFile& file : files) {
    if (!file.was_compared()) continue;
    unseen.erase(file.name);
    if (file.differs() != ledger.contains(file.name))
      (file.differs() ? check.unlisted : check.stale).push_back(file.name);
  }
  for (const auto& [name, reason] : unseen) check.unseen.push_back(name);
  return check;
}

}  // namespace fuzzd
