#include <atomic>

#include "generators/base/error.h"
#include "generators/whitespace/whitespace.h"
#include "service/cli/command_line.h"
#include "service/finding/signature.h"
#include "service/lanes/choices.h"
#include "service/oracle/parts.h"
#include "service/reduce/examine.h"
#include "service/report/json.h"
#include "service/report/text.h"
#include "service/system/log.h"
#include "service/system/source_files.h"
#include "service/system/threads.h"

namespace fuzzd {
namespace {

constexpr size_t kFilesPerBatch = 32;
constexpr int kRepeats = 2;

// The file as it is and, if it has odd whitespace, against a twin without.
std::vector<FailingCase> CasesToTry(const TargetLanguage& lang, const std::string& text) {
  const Edits tidying = TidyWhitespace(Seed(lang.language(), text), lang.generator_options());
  std::vector<FailingCase> failing_cases = {{text}};
  if (tidying.empty()) return failing_cases;
  failing_cases.push_back(FailingCase::Of(lang.language(), Splice(text, tidying),
                                          Invert(text, tidying), &Relation::kWhitespace));
  return failing_cases;
}

// One verdict for each file. What the fast driver finds is judged again on the real command line.
void CheckFiles(Judge& judge, std::span<const CorpusFile> files, std::span<Verdict> verdicts) {
  std::vector<Case> cases;
  std::vector<size_t> owners;
  for (size_t i = 0; i < files.size(); ++i) {
    for (const FailingCase& failing : CasesToTry(judge.lang, ReadInput(files[i]).text)) {
      cases.push_back(failing.ToCase());
      owners.push_back(i);
    }
  }
  if (Runner* parser = judge.validator.get()) {
    std::vector<std::string_view> inputs;
    inputs.reserve(cases.size());
    for (const Case& one : cases) inputs.push_back(one.input);
    parser->Ask(inputs);  // One batch, from which the answers below come.
  }
  std::vector<Verdict> screened = judge.Run(cases, {.repeats = kRepeats});
  for (size_t i = 0; i < cases.size(); ++i) {
    Verdict& verdict = screened[i];
    if (!verdict.violations.empty()) {
      const int repeats =
          OptionsFor(verdict.Find(Oracle::kNondeterministic) != nullptr ? Oracle::kNondeterministic
                                                                        : Oracle::kCrash)
              .repeats;
      verdict =
          judge.RunOne(cases[i], {.ask = {.alone = true}, .repeats = repeats, .iterate = true});
    }
    Verdict& all = verdicts[owners[i]];
    if (!cases[i].has_twin()) {
      all = {verdict.skip, verdict.violations, verdict.validated};
      if (!verdict.first || !verdict.first->ok()) continue;
      const std::string why = WhyUnvalidated(judge, cases[i].input);
      all.validated = judge.validator && judge.validator->AskOne(cases[i].input)->ok();
      // A missing parser has had its own warning.
      if (!why.empty() && judge.programs.parsers.trouble.empty())
        Log("warning: {} lost validation: {}", files[owners[i]].path, why);
    } else if (const Violation* violation = verdict.Find(Oracle::kWhitespaceSensitive)) {
      all.violations.push_back(*violation);
      all.validated = verdict.validated;
    }
  }
}

// A target that fails on a trivial sample as well as on the files is set up wrongly, and not buggy.
void RequireWorkingTarget(const TargetLanguage& lang, std::span<const Verdict> verdicts,
                          const Stop& stop) {
  const auto failed = [](const Verdict& verdict) {
    return verdict.skip != Skip::kNone ||
           std::ranges::any_of(verdict.violations, &Violation::SpoilsSeed);
  };
  const Outcome& sample = lang.programs(stop).of_sample;
  if (sample.ok() || !std::ranges::all_of(verdicts, failed)) return;
  Fail("{} formats nothing, not even a trivial sample ({}): {}", lang.spec().name, sample.ending,
       FirstLine(sample.message));
}

int ShrinkStored(const Request& request, const Config& config, Stop& stop) {
  Session session(StateLock::ForCommand(request.state), config,
                  request.Spec(config, Prefer::kState), request.against, stop, request.UseOfPin());
  session.Recheck(false, request.Jobs());
  const int64_t left = FinishShrinking(session, request.Jobs());
  if (Stop::Signalled()) Fail("stopped by a signal, with {} not shrunk yet", left);
  const Gate gate = session.DecideGate();
  Print(request.json ? Dump({{"findings", gate.CountPresent()}, {"unshrunk", left}})
                     : fmt::format("{}, {} not shrunk yet\n",
                                   Count(gate.CountPresent(), "open finding"), left));
  return kExitPassed;
}

// The file's most severe bug, or else the one that its whitespace sets off.
Reduction ShrinkFile(Judge& judge, const std::string& path) {
  for (const FailingCase& failing : CasesToTry(judge.lang, ReadSeed(judge.lang.language(), path))) {
    Reduction reduced = Reduce(judge, {failing})[0];
    if (reduced.violation) return reduced;
  }
  Fail("{} breaks no oracle, so there is nothing to shrink", path);
}

int CheckCommand(const Request& request) {
  Stop stop;
  const std::unique_ptr<Target> target =
      Target::InPlace(request.Spec(request.LoadConfig(), Prefer::kConfig), stop);
  std::vector<CorpusFile> files = ListCorpus(*target, request.operands, stop);
  const size_t unusable = std::erase_if(files, [](const CorpusFile& file) {
    try {
      ReadSeed(file.lang->language(), file.path);
      return false;
    } catch (const Error& error) {
      Log("error: {}", error.what());
      return true;
    }
  });
  const std::vector<Span> batches = BatchesOf(files, kFilesPerBatch);
  std::vector<Verdict> verdicts(files.size());
  std::atomic<size_t> next = 0;
  RunThreads(request.Jobs(), stop, [&](int /*thread*/) {
    Judges judges(*target, stop);
    for (size_t index = next++; index < batches.size(); index = next++) {
      const Span batch = batches[index];
      const TargetLanguage& lang = *files[batch.begin].lang;
      for (size_t begin = batch.begin, end = begin; begin < batch.end; begin = end) {
        const Choice choice = ReadInput(files[begin]).choice;
        while (end < batch.end && ReadInput(files[end]).choice == choice) ++end;
        judges.Trim();
        CheckFiles(judges.For(lang.language().name(),
                              ArgsUnder(lang.spec(), AcceptedOptions(judges, lang, choice))),
                   std::span(files).subspan(begin, end - begin),
                   std::span(verdicts).subspan(begin, end - begin));
      }
    }
  });
  stop.Check();
  if (!files.empty()) RequireWorkingTarget(*files[0].lang, verdicts, stop);

  Json list = Json::array();
  for (size_t i = 0; i < files.size(); ++i) {
    list.push_back({{"path", files[i].path}});
    list.back().update(VerdictJson(verdicts[i]));
    if (!request.json && !verdicts[i].passed())
      Print(VerdictText(verdicts[i], OneLine(files[i].path, SIZE_MAX) + ": "));
  }
  const int64_t passed = std::ranges::count_if(verdicts, &Verdict::passed);
  const int64_t failed = std::ranges::count_if(
      verdicts, [](const Verdict& verdict) { return !verdict.violations.empty(); });
  const int64_t skipped = std::ssize(files) - passed - failed;
  Print(request.json ? Dump({{"passed", passed},
                             {"failed", failed},
                             {"skipped", skipped},
                             {"unusable", unusable},
                             {"files", list}})
                     : fmt::format("{}: {} passed, {} failed, {} skipped\n",
                                   Count(std::ssize(files), "file"), passed, failed, skipped));
  if (passed + failed == 0) Fail("no file could be judged");
  if (unusable > 0) return kExitError;
  return failed > 0 ? kExitFindings : kExitPassed;
}

int ShrinkCommand(const Request& request) {
  const Config config = request.LoadConfig();
  Stop stop;
  if (const std::optional<Seconds> budget = request.Budget())
    stop.SetDeadline(After(*budget, request.start));
  if (request.operands.empty()) return ShrinkStored(request, config, stop);

  const std::string& path = request.operands[0];
  const std::unique_ptr<Target> target =
      Target::InPlace(request.Spec(config, Prefer::kConfig), stop);
  const std::string& language = target->RequireLanguageOf(path).language().name();
  Judges judges(*target, stop);
  Reduction reduced = ShrinkFile(judges.For(language, target->spec().args), path);
  const Strings& args = reduced.args =
      NeededArgs(judges, language, target->spec().args, {}, reduced);
  Judge& judge = judges.For(language, args);
  if (!Confirm(judge, reduced))
    Fail("the shrunk input does not fail on the real command line; try --driver process");
  const Finding finding = Sign(judge.lang, reduced, std::nullopt);
  const Case& minimal = finding.minimal;
  if (!request.out.empty()) ReplaceFile(request.out, minimal.input);
  if (request.json) {
    Print(Dump({{"id", finding.id},
                {"oracle", NameOf(finding.oracle)},
                {"signature", finding.signature},
                {"family", finding.family},
                {"summary", finding.summary},
                {"minimal", minimal.input},
                {"twin", minimal.has_twin() ? Json(minimal.twin) : Json()},
                {"args", args},
                {"validated", finding.validated}}));
    return kExitPassed;
  }
  Log("{}: {}", NameOf(finding.oracle), finding.summary);
  if (minimal.has_twin()) Log("twin: {}", OneLine(minimal.twin, 1000));
  if (!args.empty()) Log("needs: {}", ShellQuote(args));
  if (request.out.empty()) PrintRaw(minimal.input);
  return kExitPassed;
}

}  // namespace

void AddFileCommands(CommandLine& line) {
  auto& r = line.NewRequest<Request>();
  Flags check = line.Add(r, "check", CheckCommand, "Apply every oracle to files as they are",
                         {"--target NAME src/"});
  check.Operands("FILE", 1, CommandLine::kMany, "Files or trees");
  check.Target();
  check.Jobs();
  line.AllowInference(check);

  Flags shrink =
      line.Add(r, "shrink", ShrinkCommand, "Shrink a failing file, or what runs have left",
               {"--target NAME big.txt -o small.txt", "--for 5m"});
  shrink.Operands("FILE", 0, 1, "A file that breaks an oracle");
  shrink.Session();
  shrink.Against();
  shrink.Budget();
  line.AllowInference(shrink);
  shrink.Value("-o,--out", r.out, "FILE", "Write the result here");
}

}  // namespace fuzzd
