#include <absl/strings/numbers.h>

#include "generators/base/error.h"
#include "service/api/replays.h"
#include "service/cli/client.h"
#include "service/cli/command_line.h"
#include "service/report/fixture_template.h"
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
  std::string layout;
};

// All of them, or none. Returns their paths.
Strings WriteFixtures(const Path& folder, const std::map<std::string, std::string>& files) {
  Strings paths;
  for (const auto& [name, text] : files) {
    const Path path = paths.emplace_back(folder / name);
    if (IsFile(path) && ReadFile(path) != text)
      Fail("{} exists and differs; give another --name", path.string());
  }
  for (const auto& [name, text] : files) ReplaceFile(folder / name, text);
  return paths;
}

Client ClientOf(const ReproRequest& request, bool colour = false) {
  return Client(request, {request.target, request.against, colour});
}

int ReproCommand(const ReproRequest& request) {
  Client client = ClientOf(request, UsesColour());
  Client::Query query = {
      {"label", request.operands[0]}, {"target", request.target.name}, {"pin", request.pin}};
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
  Reply reply = ClientOf(request).Get("/repro", "",
                                      {{"label", request.operands[0]},
                                       {"target", request.target.name},
                                       {"pin", request.pin},
                                       {"format", "markdown"}},
                                      kFindingsHeader);
  const std::string& id = reply.headers[kFindingsHeader];
  if (id.empty()) Fail("{} is not a hit, so it has no finding", request.operands[0]);
  if (!request.out.empty()) ReplaceFile(request.out, reply.body);
  if (request.json || request.out.empty())
    Print(request.json ? Dump({{"id", id}, {"markdown", reply.body}}) : reply.body);
  return kExitPassed;
}

int PromoteCommand(const ReproRequest& request) {
  const Table layout = request.layout.empty()
                           ? Table::Parse(R"("{name}.dirty{extension}" = "{input}"
      "{name}.formatted{extension}" = "{output}")",
                                          "the usual pair")
                           : ReadToml(request.layout);
  Client client = ClientOf(request);
  Reproduction reproduction =
      FindReproduction(client.service(), client.db(), request.operands[0], request.target.name);
  reproduction.by_id = true;
  const Finding& finding = FindingOf(reproduction);
  const Demonstration shown =
      RunReproduction(client.service(), client.db(), reproduction, request.pin);
  if (shown.input.relation->form != Relation::Form::kProgram)
    Fail("the input of {} is no program, so it makes no fixture pair", finding.id);
  if (!shown.verdict.passed()) {
    Log("{} is not fixed on pin {}, so nothing was written:\n{}", finding.id,
        shown.pin.substr(0, 12), VerdictText(shown.verdict, "  "));
    if (request.json) Print(Dump({{"fixed", false}}));
    return kExitFindings;
  }
  const Strings paths = WriteFixtures(
      request.out,
      FillFixtureTemplate(
          layout, {request.name.empty() ? fmt::format("{}-{}", NameOf(finding.oracle), finding.id)
                                        : request.name,
                   Path(shown.file_name).extension(), finding.id, finding.Title(), shown.args,
                   shown.input.input, shown.verdict.first->output}));
  Json json = {{"fixed", true}, {"files", paths}, {"args", shown.args}};
  if (request.layout.empty()) json.update({{"dirty", paths[0]}, {"formatted", paths[1]}});
  Print(request.json ? Dump(json) : Join(paths, "\n") + "\n");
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
  line.AllowServer(repro, {"LABEL", "--target", "--pin", "--input", "--minimal", "--twin"});

  Flags report = line.Add(r, "report", ReportCommand, "Write a finding up for an upstream tracker",
                          {"ID -o bug.md"});
  AddReplayFlags(report, r);
  report.Value("-o,--out", r.out, "FILE", "Write the Markdown here");
  line.AllowServer(report, {"LABEL", "--target", "--pin", "--out"});

  Flags promote = line.Add(r, "promote", PromoteCommand, "Turn a fixed finding into a fixture pair",
                           {"ID --exe build/myfmt -o tests/fixtures --name comment-after-name"});
  AddReplayFlags(promote, r);
  promote.Value("-o,--out", r.out, "DIR", "The folder for the pair [.]");
  promote.Value("--name", r.name, "NAME", "For NAME.dirty.EXT and NAME.formatted.EXT");
  promote.Value("--template", r.layout, "FILE",
                "Write the files that this describes, in place of the pair");
}

}  // namespace fuzzd
