#include "service/http/server.h"

#include <absl/strings/numbers.h>
#include <httplib.h>
#include <thread>
#include "generators/base/error.h"
#include "service/report/json.h"
#include "service/session/targets.h"
#include "service/store/findings.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

using Handler = std::function<Json(Database&, const httplib::Request&)>;

constexpr size_t kMaxBodyBytes = 1 << 16;
constexpr Seconds kReplayTime(60);

bool IsLoopback(const std::string& host) {
  static const Pattern kLoopback(R"(^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$)");
  return kLoopback.Finds(host);
}

void Reply(httplib::Response& response, int status, const Json& body) {
  response.status = status;
  response.set_header("X-Content-Type-Options", "nosniff");
  response.set_content(Dump(body), "application/json");
}

Json Findings(Database& db, const httplib::Request& request) {
  FindingFilter filter{request.get_param_value("target")};
  if (request.has_param("oracle")) filter.oracle = ParseOracle(request.get_param_value("oracle"));
  const std::vector<Finding> findings = ListFindings(db, filter);
  return FindingsJson(db, findings, findings.size());
}

// Replays on the target's latest pin, one request at a time.
Json Replayed(const Path& state, Database& db, const Reproduction& reproduction) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  Stop stop;
  stop.SetDeadline(After(kReplayTime));
  const std::optional<PinRecord> pin = LatestPin(db, reproduction.target());
  if (!pin) Fail("{} has no pin", reproduction.target());
  const std::unique_ptr<Target> target = RestorePin(state, *pin, reproduction.args);
  const std::unique_ptr<Target> reference = RestoreReference(state, db, reproduction);
  Variants variants(*target, reference.get());
  Workbench bench(variants, stop);
  return DemonstrationJson(Demonstrate(bench, reproduction));
}

Json Repro(const Path& state, Database& db, const httplib::Request& request) {
  if (!request.has_param("label")) Fail("give a label or a finding's id, as in /repro?label=LABEL");
  const auto spec_of = [&](const std::string& target) {
    const std::optional<PinRecord> pin = LatestPin(db, target);
    if (!pin) Fail<NotFound>("no target '{}' has been swept", target);
    return pin->spec;
  };
  // A label's '+' is often sent as it is, and then arrives as a space.
  static const Pattern kSpaceInKind(R"((\[[^\[\]]*) ([^\[\]]*\]@[\d,]+$))");
  std::string label = request.get_param_value("label");
  while (kSpaceInKind.Finds(label)) label = kSpaceInKind.Replace(label, R"(\1+\2)");
  const Reproduction reproduction =
      Resolve(db, label, {request.get_param_value("target"), spec_of});
  Json json = ReproductionJson(db, reproduction);
  try {
    json.update(Replayed(state, db, reproduction));
  } catch (const std::exception& error) {
    json["replay_error"] = error.what();
  }
  return json;
}

void Route(httplib::Server& server, const Path& state, const std::string& pattern,
           Handler handler) {
  server.Get(pattern, [&state, handler = std::move(handler)](const httplib::Request& request,
                                                             httplib::Response& response) {
    // Otherwise any web page could read the findings, through a name of its own that leads here.
    if (!IsLoopback(request.get_header_value("Host"))) {
      Reply(response, 403, {{"error", "the Host header must name a loopback address"}});
      return;
    }
    int status = 500;
    try {
      Database db = Database::OfState(state, false);
      status = 400;
      Reply(response, 200, handler(db, request));
    } catch (const NotFound& error) {
      Reply(response, 404, {{"error", error.what()}});
    } catch (const Error& error) {
      Reply(response, status, {{"error", error.what()}});
    }
  });
}

int Bind(httplib::Server& server, const std::string& address) {
  const size_t colon = address.rfind(':');
  int port = 0;
  if (colon == std::string::npos || !absl::SimpleAtoi(address.substr(colon + 1), &port) ||
      port < 0 || port > UINT16_MAX) {
    Fail("--listen {}: expected HOST:PORT, such as 127.0.0.1:8471", address);
  }
  if (!IsLoopback(address)) Fail("--listen {}: fuzzd serves only on a loopback address", address);
  const std::string host =
      address[0] == '[' ? address.substr(1, colon - 2) : address.substr(0, colon);
  // The library's default would let two servers share one port.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  });
  if (port == 0) {
    port = server.bind_to_any_port(host);
  } else if (!server.bind_to_port(host, port)) {
    port = -1;
  }
  if (port < 0) FailWithErrno("listen on", address);
  return port;
}

}  // namespace

void Serve(const Path& state, const std::string& address) {
  Database::OfState(state, false);  // A damaged one is reported now, and not at the first request.
  httplib::Server server;
  server.set_payload_max_length(kMaxBodyBytes);
  server.set_keep_alive_timeout(2);
  Route(server, state, "/healthz",
        [](Database&, const httplib::Request&) { return Json{{"status", "ok"}}; });
  Route(server, state, "/status",
        [](Database& db, const httplib::Request&) { return StatusJson(LoadStatus(db)); });
  Route(server, state, "/findings", Findings);
  Route(server, state, "/findings/([^/]+)", [](Database& db, const httplib::Request& request) {
    return FindingJson(db, LoadFinding(db, request.matches[1]));
  });
  Route(server, state, "/repro",
        [&](Database& db, const httplib::Request& request) { return Repro(state, db, request); });
  server.set_error_handler([](const httplib::Request&, httplib::Response& response) {
    if (!response.body.empty()) return;
    Reply(
        response, response.status,
        {{"error",
          "the routes are GET /healthz, /status, /findings, /findings/ID and /repro?label=LABEL"}});
  });

  const int port = Bind(server, address);
  Log("serving {} on http://{}:{}", state.string(), address.substr(0, address.rfind(':')), port);
  const std::jthread watcher([&server](const std::stop_token& done) {
    while (!done.stop_requested()) {
      if (Stop::Signalled()) server.stop();
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  });
  server.listen_after_bind();
}

}  // namespace fuzzd
