// The commands as they work with --server.
#include "generators/base/error.h"
#include "service/cli/commands.h"
#include "service/report/json.h"
#include "service/session/token.h"
#include "service/store/paging.h"
#include "service/system/fetch.h"

namespace fuzzd {
namespace {

class Remote {
 public:
  using Query = std::map<std::string, std::string>;

  explicit Remote(const Request& request)
      : request_(request), token_(TakeToken(request.token_file)) {
    if (!IsWebUrl(request.server))
      Fail("--server: expected a URL that starts with http:// or https://");
  }

  WebReply Get(std::string path, const Query& query) const {
    for (const auto& [key, value] : query) {
      if (!value.empty())
        path += fmt::format("{}{}={}", HasText(path, "?") ? '&' : '?', key, EscapeForUrl(value));
    }
    return Ask(path, std::nullopt);
  }

  Json Post(const std::string& path, const Json& body) const {
    return Parsed(Ask(path, Dump(body)));
  }

  // Prints what a route has, as JSON or as text.
  WebReply Show(const std::string& path, Query query = {}) const {
    query["format"] = request_.json ? "json" : "text";
    WebReply reply = Get(path, query);
    if (request_.json) {
      Json json = Parsed(reply);
      for (const char* paging : {"limit", "offset"}) json.erase(paging);
      Print(Dump(json));
    } else {
      Print(Printable(reply.body));
    }
    return reply;
  }

  static Json Parsed(const WebReply& reply) {
    Json json = Json::parse(reply.body, nullptr, false);
    if (!json.is_object()) Fail("the reply (status {}) is not fuzzd's", reply.status);
    return json;
  }

 private:
  WebReply Ask(const std::string& path, std::optional<std::string> body) const {
    const std::string base = request_.server.substr(0, request_.server.find_last_not_of('/') + 1);
    WebReply reply = Fetch({.url = base + path,
                            .json = std::move(body),
                            .token = token_,
                            .wanted_header = "Fuzzd-Reproduces"},
                           Stop());
    if (reply.status == 401)
      Fail("the daemon wants its token; set FUZZD_TOKEN, or give --token-file");
    if (!reply.ok()) Fail("{}", Parsed(reply).value("error", "the request was refused"));
    return reply;
  }

  const Request& request_;
  const std::string token_;
};

std::string FindingPath(const std::string& id) { return "/findings/" + EscapeForUrl(id); }

// Applies one change to each finding, and prints them as they then are.
int Triage(const Request& request, std::span<const std::string> ids, const Json& change) {
  const Remote remote(request);
  Json findings = Json::array();
  for (const std::string& id : ids) {
    findings.push_back(remote.Post(FindingPath(id) + "/triage", change));
    if (!request.json) remote.Show(FindingPath(id));
  }
  if (request.json) Print(Dump({{"total", findings.size()}, {"findings", findings}}));
  return kExitPassed;
}

int Steer(const Request& request, const std::string& verb, const Json& body) {
  const std::string& target = request.target.name;
  if (target.empty()) Fail("name one of the daemon's targets with --target");
  const Json reply =
      Remote(request).Post(fmt::format("/targets/{}/{}", EscapeForUrl(target), verb), body);
  Print(request.json ? Dump(reply)
                     : Printable(fmt::format("asked the daemon to {} {}\n", verb, target)));
  return kExitPassed;
}

}  // namespace

int RemoteRun(const Request& request) {
  return Steer(request, "run",
               request.budget.empty() ? Json::object() : Json{{"for", request.budget}});
}

int RemoteStop(const Request& request) {
  if (request.server.empty()) Fail("`stop` is for a daemon's sweep; give its --server URL");
  return Steer(request, "stop", Json::object());
}

int RemoteStatus(const Request& request) {
  Remote(request).Show("/status", {{"target", request.target.name}});
  return kExitPassed;
}

int RemoteFindings(const Request& request) {
  if (request.operands.empty()) {
    Remote(request).Show("/findings",
                         {{"target", request.target.name},
                          {"oracle", request.oracle},
                          {"limit", std::to_string(request.limit.value_or(kLargestPage))}});
  } else {
    Remote(request).Show(FindingPath(request.operands[0]));
  }
  return kExitPassed;
}

int RemotePins(const Request& request) {
  Remote(request).Show("/pins",
                       {{"target", request.target.name}, {"all", request.all ? "true" : ""}});
  return kExitPassed;
}

int RemoteBaseline(const Request& request) {
  Remote(request).Show("/baseline");
  return kExitPassed;
}

int RemoteRepro(const Request& request) {
  const Remote remote(request);
  Remote::Query query = {{"label", request.operands[0]}, {"target", request.target.name}};
  if (request.minimal && request.twin)
    Fail("with --server, the shrunk input's twin is in `findings ID --json`");
  for (const auto& [wanted, format] : {std::pair(request.input && !request.twin, "input"),
                                       {request.minimal, "minimal"},
                                       {request.twin, "twin"}}) {
    if (!wanted) continue;
    query["format"] = format;
    PrintRaw(remote.Get("/repro", query).body);
    return kExitPassed;
  }
  const std::string reproduces = remote.Show("/repro", query).wanted_header;
  if (reproduces == "true") return kExitFindings;
  return reproduces == "false" ? kExitPassed : kExitError;
}

int RemoteReport(const Request& request) {
  const Remote remote(request);
  const Json replay = Remote::Parsed(
      remote.Get("/repro", {{"label", request.operands[0]}, {"target", request.target.name}}));
  if (replay.at("finding").is_null())
    Fail("{} is not a hit, so it has no finding", request.operands[0]);
  const std::string id = replay.at("finding").at("id");
  return PrintReport(request, id,
                     Printable(remote.Get("/repro", {{"label", id}, {"format", "markdown"}}).body));
}

int RemoteMerge(const Request& request) {
  return Triage(request, std::span(request.operands).subspan(1),
                {{"merge_into", request.operands[0]}});
}

int RemoteSplit(const Request& request) {
  if (request.operands.size() > 1) Fail("with --server, `split` only undoes a finding's merges");
  return Triage(request, request.operands, {{"unmerge", true}});
}

int RemoteIgnore(const Request& request) {
  return Triage(request, request.operands, {{"ignore", OrNull(request.IgnoreReason())}});
}

int RemoteNote(const Request& request) {
  const Remote remote(request);
  const std::string path = FindingPath(request.operands[0]);
  remote.Post(path + "/triage", {{request.undo ? "note" : "add_note", request.NoteText()}});
  remote.Show(path);
  return kExitPassed;
}

}  // namespace fuzzd
