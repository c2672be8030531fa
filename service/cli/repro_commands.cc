#include "generators/base/error.h"
#include "service/cli/commands.h"
#include "service/report/json.h"
#include "service/report/markdown.h"
#include "service/report/text.h"
#include "service/store/findings.h"
#include "service/system/log.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

// The reproduction that the request names, and the means to run it.
class Replayer {
 public:
  explicit Replayer(const Request& request)
      : request_(request),
        config_(request.LoadConfig()),
        db_(request.OpenState()),
        reproduction_(
            Resolve(db_, request.operands[0],
                    {request.target.name, [this](const std::string& name) { return SpecOf(name); },
                     true, config_.sweep.settings})) {}

  Database& db() { return db_; }
  const Reproduction& reproduction() const { return reproduction_; }

  // Leads from a label to its finding.
  const Finding& UseFinding() {
    if (!reproduction_.finding) Fail("{} is not a hit, so it has no finding", reproduction_.label);
    reproduction_.by_id = true;
    return *reproduction_.finding;
  }

  Demonstration Run() {
    const std::unique_ptr<Target> target = Build();
    std::unique_ptr<Target> reference;
    if (IsFile(request_.against)) {
      reference = Target::Surveyed(target->spec().WithExecutable(request_.against), stop_);
    } else if (!request_.against.empty()) {
      reference = RestorePin(request_.state, RequirePin(db_, target->spec().name, request_.against),
                             target->spec().args);
    } else {
      reference = RestoreReference(request_.state, db_, reproduction_);
    }
    Variants variants(*target, reference.get());
    Workbench bench(variants, stop_);
    return Demonstrate(bench, reproduction_);
  }

 private:
  TargetSpec SpecOf(const std::string& name) {
    TargetChoice choice = request_.target;
    choice.name = name;
    return ChooseTarget(config_, db_, choice, Prefer::kState);
  }

  // By default the build that is installed now, so that a fix shows at once.
  std::unique_ptr<Target> Build() {
    const std::string& name = reproduction_.target();
    if (!request_.pin.empty())
      return RestorePin(request_.state, RequirePin(db_, name, request_.pin), reproduction_.args);
    TargetSpec spec = SpecOf(name).With("driver = 'process'").WithArgs(reproduction_.args);
    if (!IsProfilePath(spec.languages[0]) && Contains(BundledLanguages(), reproduction_.language)) {
      spec = spec.With("languages = " + ToTomlList({reproduction_.language}));
    }
    const std::optional<PinRecord> kept = LatestPin(db_, name);
    const auto is_gone = [](const PinnedFile& file) { return file.kept && !IsFile(file.path); };
    if (request_.target.exe.empty() && kept && std::ranges::any_of(kept->pin.files, is_gone)) {
      Log("the swept build of {} is no longer installed, so its kept copy is run", name);
      return RestorePin(request_.state, *kept, reproduction_.args);
    }
    return Target::Surveyed(spec, stop_);
  }

  const Request& request_;
  const Config config_;
  Database db_;
  Reproduction reproduction_;
  Stop stop_;
};

int PrintBytes(const Request& request, Replayer& replayer) {
  Case shown = replayer.reproduction().input;
  if (request.minimal) {
    const Finding& finding = replayer.UseFinding();
    if (!finding.shrunk)
      Log("warning: {} is not shrunk yet; `fuzzctl shrink` finishes it", finding.id);
    shown = ReproductionOf(replayer.db(), finding);
  }
  if (request.twin && !shown.has_twin()) Fail("this input has no twin");
  PrintRaw(request.twin ? shown.twin : shown.input);
  return kExitPassed;
}

void WriteFixture(const Path& path, const std::string& text) {
  if (IsFile(path) && ReadFile(path) != text)
    Fail("{} exists and differs; give another --name", path.string());
  ReplaceFile(path, text);
}

}  // namespace

int ReproCommand(const Request& request) {
  Replayer replayer(request);
  if (request.input || request.minimal || request.twin) return PrintBytes(request, replayer);
  const Demonstration shown = replayer.Run();
  const Reproduction& reproduction = replayer.reproduction();
  if (request.json) {
    Print(Dump(ReplayJson(replayer.db(), reproduction, shown)));
  } else {
    PrintRaw(ReplayText(reproduction, shown, UsesColour()));
  }
  if (shown.presence == Presence::kGone) return kExitPassed;
  return shown.violation ? kExitFindings : kExitError;
}

int ReportCommand(const Request& request) {
  Replayer replayer(request);
  const std::string id = replayer.UseFinding().id;
  const Demonstration shown = replayer.Run();
  if (shown.presence != Presence::kPresent) {
    Fail("{} does not reproduce on pin {}; give the --pin or --exe that has it", id,
         shown.pin.substr(0, 12));
  }
  return PrintReport(request, id, BugReport(shown));
}

int PrintReport(const Request& request, const std::string& id, const std::string& markdown) {
  if (!request.out.empty()) ReplaceFile(request.out, markdown);
  if (request.json || request.out.empty())
    Print(request.json ? Dump({{"id", id}, {"markdown", markdown}}) : markdown);
  return kExitPassed;
}

int PromoteCommand(const Request& request) {
  Replayer replayer(request);
  const Finding& finding = replayer.UseFinding();
  const Demonstration shown = replayer.Run();
  if (shown.input.relation >= Relation::kBroken)
    Fail("the input of {} is no program, so it makes no fixture pair", finding.id);
  if (!shown.verdict.passed()) {
    Log("{} is not fixed on pin {}, so nothing was written:\n{}", finding.id,
        shown.pin.substr(0, 12), VerdictText(shown.verdict, "  "));
    if (request.json) Print(Dump({{"fixed", false}}));
    return kExitFindings;
  }
  const Path stem = Path(request.out) /
                    (request.name.empty() ? fmt::format("{}-{}", NameOf(finding.oracle), finding.id)
                                          : request.name);
  const std::string extension = Path(shown.file_name).extension();
  const Strings paths = {stem.string() + ".dirty" + extension,
                         stem.string() + ".formatted" + extension};
  WriteFixture(paths[0], shown.input.input);
  WriteFixture(paths[1], shown.verdict.first->output);
  Print(request.json ? Dump({{"fixed", true},
                             {"dirty", paths[0]},
                             {"formatted", paths[1]},
                             {"args", shown.args}})
                     : Join(paths, "\n") + "\n");
  return kExitPassed;
}

}  // namespace fuzzd
