#include "service/cli/client.h"

#include "service/config/token.h"
#include "service/system/fetch.h"

namespace fuzzd {
namespace {

// For commands that only filter by --target, where a misspelt name would look like no findings.
void CheckTargetName(const Request& request, Database& db) {
  const Strings swept = ListTargets(db);
  const std::string& name = request.target.name;
  if (name.empty() || Contains(swept, name) || FindPreset(name) ||
      request.LoadConfig().targets.contains(name))
    return;
  Fail("there is no target '{}'; {} holds {}", name, request.state,
       swept.empty() ? "none" : Join(swept, ", "));
}

}  // namespace

Client::Client(const Request& request, LocalReplay replay)
    : request_(request),
      service_{request.state,
               [&request] { return std::make_shared<const Config>(request.LoadConfig()); }, nullptr,
               std::move(replay)},
      token_(request.server.empty() ? "" : TakeToken(request.token_file)) {
  if (!request.server.empty() && !IsWebUrl(request.server))
    Fail("--server: expected a URL that starts with http:// or https://");
}

Database& Client::db() {
  if (!db_) CheckTargetName(request_, db_.emplace(request_.OpenState()));
  return *db_;
}

Reply Client::Ask(std::string_view method, std::string_view route, Call call, const char* header) {
  if (request_.server.empty()) {
    call.is_unbounded = true;
    const auto is_it = [&](const Route& one) { return one.method == method && one.path == route; };
    return std::ranges::find_if(Routes(), is_it)->answer(service_, db(), call);
  }
  std::string url = request_.server.substr(0, request_.server.find_last_not_of('/') + 1) +
                    ReplaceAll(route, "*", EscapeForUrl(call.name));
  for (char sign = '?'; const auto& [key, value] : call.query) {
    if (!value.empty())
      url += fmt::format("{}{}={}", std::exchange(sign, '&'), key, EscapeForUrl(value));
  }
  const WebReply got = Fetch({.url = url,
                              .json = method == "POST" ? std::optional(call.body) : std::nullopt,
                              .token = token_,
                              .wanted_header = header},
                             Stop());
  Reply reply{.status = static_cast<int>(got.status),
              .body = got.body,
              .headers = {{header, got.wanted_header}}};
  if (got.status == 401) Fail("the daemon wants its token; set FUZZD_TOKEN, or give --token-file");
  if (!got.ok()) Fail("{}", JsonOf(reply).value("error", "the request was refused"));
  return reply;
}

Reply Client::Get(std::string_view route, const std::string& name, const Query& query,
                  const char* header) {
  return Ask("GET", route, {name, query}, header);
}

Reply Client::Post(std::string_view route, const std::string& name, const Json& body) {
  return Ask("POST", route, {.name = name, .body = Dump(body)}, kFindingsHeader);
}

Reply Client::Show(std::string_view route, const std::string& name, Query query) {
  query["format"] = request_.json ? "json" : "text";
  Reply reply = Get(route, name, query, kExitStatusHeader);
  if (request_.json) {
    Json json = JsonOf(reply);
    if (json.contains("replay_error")) Fail("{}", json.value("replay_error", ""));
    for (const char* paging : {"limit", "offset"}) json.erase(paging);
    Print(Dump(json));
  } else if (request_.server.empty() && service_.local->colour) {
    PrintRaw(reply.body);
  } else {
    Print(reply.body);
  }
  return reply;
}

void Client::Transact(const std::function<void()>& calls) {
  request_.server.empty() ? db().Transact(calls) : calls();
}

Json JsonOf(const Reply& reply) {
  Json json = Json::parse(reply.body, nullptr, false);
  if (!json.is_object()) Fail("the reply (status {}) is not fuzzd's", reply.status);
  return json;
}

}  // namespace fuzzd
