#include <absl/strings/numbers.h>

#include "generators/base/error.h"
#include "service/api/replays.h"
#include "service/cli/client.h"
#include "service/cli/command_line.h"
#include "service/report/text.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

struct ReproRequest : Request {
  std::string pin;
  bool input = false;
  bool minimal = false;
  bool twin = false;
  std::string name;
};

void WriteFixture(const Path& path, const std::string& text) {
  if (IsFile(path) && ReadFile(path) != text)
    Fail("{} exists and differs; give another --name", path.string());
  ReplaceFile(path, text);
}

Client ClientOf(const ReproRequest& request, bool colour = false) {
  return Client(request, {request.target, request.pin, request.against, colour});
}

int ReproCommand(const ReproRequest& request) {
  Client client = ClientOf(request, UsesColour());
  Client::Query query = {{"label", request.operands[0]}, {"target", request.target.name}};
  if (request.input || request.minimal || request.twin) {
    query["format"] = request.minimal ? (request.twin ? "minimal-twin" : "minimal")
                                      : (request.twin ? "twin" : "input");
    PrintRaw(client.Get("/repro", "", query).body);
    return kExitPassed;
  }
  int status = kExitError;
  return absl::SimpleAtoi(client.Show("/repro", "", query).headers[kExitStatusHeader], &status)
             ? status
             : kExitError;
}

int ReportCommand(const ReproRequest& request) {
  Reply reply = ClientOf(request).Get(
      "/repro", "",
      {{"label", request.operands[0]}, {"target", request.target.name}, {"format", "markdown"}},
      kFindingsHeader);
  const std::string& id = reply.headers[kFindingsHeader];
  if (id.empty()) Fail("{} is not a hit, so it has no finding", request.operands[0]);
  if (!request.out.empty()) ReplaceFile(request.out, reply.body);
  if (request.json || request.out.empty())
    Print(request.json ? Dump({{"id", id}, {"markdown", reply.body}}) : reply.body);
  return kExitPassed;
}

int PromoteCommand(const ReproRequest& request) {
  Client client = ClientOf(request);
  Reproduction reproduction =
      FindReproduction(client.service(), client.db(), request.operands[0], request.target.name);
  reproduction.by_id = true;
  const Finding& finding = FindingOf(reproduction);
  const Demonstration shown = RunReproduction(client.service(), client.db(), reproduction);
  if (shown.input.relation->form != Relation::Form::kProgram)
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

void AddReplayFlags(Flags& flags, ReproRequest& r) {
  flags.Operands("LABEL", 1, 1, "A probe's label, or a finding's id");
  flags.TargetName();
  flags.Exe();
  flags.Value("--pin", r.pin, "PIN", "Run this kept build in place of the installed one")
      ->excludes("--exe");
  flags.Against();
}

}  // namespace

void AddReproCommands(CommandLine& line) {
  auto& r = line.NewRequest<ReproRequest>();
  Flags repro =
      line.Add(r, "repro", ReproCommand, "Replay a probe or a finding; exit 1 while it fails",
               {"ID", "ID --exe build/myfmt", "ID --minimal"});
  AddReplayFlags(repro, r);
  repro.Switch("--input", r.input, "Print only the probe's bytes");
  repro.Switch("--minimal", r.minimal, "Print only the shrunk input's bytes")->excludes("--input");
  repro.Switch("--twin", r.twin, "Print only the bytes of that input's twin");
  line.AllowServer(repro, {"LABEL", "--target", "--input", "--minimal", "--twin"});

  Flags report = line.Add(r, "report", ReportCommand, "Write a finding up for an upstream tracker",
                          {"ID -o bug.md"});
  AddReplayFlags(report, r);
  report.Value("-o,--out", r.out, "FILE", "Write the Markdown here");
  line.AllowServer(report, {"LABEL", "--target", "--out"});

  Flags promote = line.Add(r, "promote", PromoteCommand, "Turn a fixed finding into a fixture pair",
                           {"ID --exe build/myfmt -o tests/fixtures --name comment-after-name"});
  AddReplayFlags(promote, r);
  promote.Value("-o,--out", r.out, "DIR", "The folder for the pair [.]");
  promote.Value("--name", r.name, "NAME", "For NAME.dirty.EXT and NAME.formatted.EXT");
}

}  // namespace fuzzd
