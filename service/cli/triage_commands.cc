#include <fmt/format.h>
#include "service/cli/client.h"
#include "service/cli/command_line.h"
#include "service/report/text.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

struct TriageRequest : Request {
  bool undo = false;
};

// Applies the change to each finding. Returns the ids of those that it touched.
Strings ApplyChange(Client& client, std::span<const std::string> ids, const Json& change) {
  Strings touched;
  client.Transact([&] {
    for (const std::string& id : ids) {
      Reply reply = client.Post("/findings/*/triage", id, change);
      for (const std::string& one : Split(reply.headers[kFindingsHeader], ' ')) {
        if (!Contains(touched, one)) touched.push_back(one);
      }
    }
  });
  return touched;
}

int Triage(const TriageRequest& request, std::span<const std::string> ids, const Json& change) {
  Client client(request);
  Json findings = Json::array();
  for (const std::string& id : ApplyChange(client, ids, change)) {
    Json& finding = findings.emplace_back(JsonOf(client.Get("/findings/*", id, {})));
    finding.erase("history");
    if (change.contains("merge_into") &&
        (finding["state"] == "ignored" || finding["known"] == true)) {
      Log("{0} is {1}, so what was merged into it no longer fails a run; `fuzzctl split {0} {2}` "
          "undoes that",
          id, finding["state"] == "ignored" ? "ignored" : "in the baseline", fmt::join(ids, " "));
    }
  }
  Print(request.json ? Dump({{"total", findings.size()}, {"findings", findings}})
                     : FindingsTable(findings));
  return kExitPassed;
}

int MergeCommand(const TriageRequest& request) {
  return Triage(request, std::span(request.operands).subspan(1),
                {{"merge_into", request.operands[0]}});
}

int SplitCommand(const TriageRequest& request) {
  const Strings parts(request.operands.begin() + 1, request.operands.end());
  return Triage(request, std::span(request.operands).first(1),
                parts.empty() ? Json{{"unmerge", true}} : Json{{"split", Join(parts, "\n")}});
}

int IgnoreCommand(const TriageRequest& request) {
  if (!request.undo && Trim(request.reason).empty()) Fail("say why with --reason");
  return Triage(request, request.operands,
                {{"ignore", request.undo ? Json() : Json(request.reason)}});
}

int NoteCommand(const TriageRequest& request) {
  const std::string text = Join({request.operands.begin() + 1, request.operands.end()}, " ");
  if (text.empty() && !request.undo) Fail("give the text of the note, or --clear");
  Client client(request);
  client.Show("/findings/*", ApplyChange(client, std::span(request.operands).first(1),
                                         {{request.undo ? "note" : "add_note", text}})
                                 .at(0));
  return kExitPassed;
}

}  // namespace

void AddTriageCommands(CommandLine& line) {
  auto& r = line.NewRequest<TriageRequest>();
  Flags merge =
      line.Add(r, "merge", MergeCommand, "Make findings part of the first one", {"ID OTHER-ID"});
  merge.Operands("ID", 2, CommandLine::kMany, "Findings of one cause");
  line.AllowServer(merge, {"ID"});

  Flags split = line.Add(r, "split", SplitCommand, "Undo a finding's merges, or split hits off",
                         {"ID", "ID OTHER-ID"});
  split.Operands("ID", 1, CommandLine::kMany,
                 "A finding, then labels of its hits or ids merged into it");
  split.Baseline();
  line.AllowServer(split, {"ID"});

  Flags ignore =
      line.Add(r, "ignore", IgnoreCommand, "Keep findings from failing runs in this state",
               {"ID --reason 'kept on purpose'", "ID --undo"});
  ignore.Operands("ID", 1, CommandLine::kMany, "Findings");
  ignore.Value("--reason", r.reason, "TEXT", "Why");
  ignore.Switch("--undo", r.undo, "Stop ignoring them");
  line.AllowServer(ignore, {"ID", "--reason", "--undo"});

  Flags note =
      line.Add(r, "note", NoteCommand, "Add a note to a finding", {"ID 'reported upstream'"});
  note.Operands("ID", 1, CommandLine::kMany, "A finding, and the note");
  note.Switch("--clear", r.undo, "Drop the earlier notes");
  line.AllowServer(note, {"ID", "--clear"});
}

}  // namespace fuzzd
