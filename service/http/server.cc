#include "service/http/server.h"

#include <httplib.h>

#include <map>
#include <string>

#include "service/api/exchange.h"
#include "service/http/access.h"
#include "service/http/connections.h"
#include "service/system/files.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

namespace fs = std::filesystem;

Reply Asset(const Path& file) {
  static const std::map<Path, std::string> kTypes = {{".html", "text/html"},
                                                     {".js", "text/javascript"},
                                                     {".css", "text/css"},
                                                     {".svg", "image/svg+xml"},
                                                     {".json", "application/json"}};
  const auto type = kTypes.find(file.extension());
  return {200, type == kTypes.end() ? "text/plain" : type->second, ReadFile(file)};
}

// By the path that each is asked for by. All are read at the start, so no request leads to a file.
std::map<std::string, Reply> LoadAssets() {
  const Path web = ShareDir() / "web";
  const Path packages = web / "node_modules";
  std::map<std::string, Reply> assets = {{"/", Asset(web / "index.html")},
                                         {"/openapi.json", Asset(web / "openapi.json")}};
  for (auto entry = fs::recursive_directory_iterator(web); entry != fs::end(entry); ++entry) {
    const Path& file = entry->path();
    if (file == packages) entry.disable_recursion_pending();
    if (Contains(Strings{".js", ".css", ".svg"}, file.extension().native()))
      assets["/assets/" + file.lexically_relative(web).string()] = Asset(file);
  }
  for (const std::string& name : Split(Trim(ReadFile(web / "vendor.txt")), '\n'))
    assets["/vendor/" + name] = Asset(packages / name);
  return assets;
}

constexpr size_t kIdleDatabases = 8;
constexpr int kRequestsPerConnection = 10'000;  // Only announced.

httplib::Headers CommonHeaders() {
  return {{"X-Content-Type-Options", "nosniff"},
          {"Cache-Control", "no-cache"},
          {"Referrer-Policy", "no-referrer"},
          {"Content-Security-Policy",
           "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; "
           "base-uri 'none'; form-action 'self'"}};
}

// Keeps connections to the database, with their prepared statements, between requests.
class DatabasePool {
 public:
  explicit DatabasePool(Path state) : state_(std::move(state)) {}

  // After an exception the connection is not used again.
  Reply With(const std::function<Reply(Database&)>& work) {
    std::unique_lock lock(mutex_);
    std::unique_ptr<Database> db;
    if (!idle_.empty()) {
      db = std::move(idle_.back());
      idle_.pop_back();
    }
    lock.unlock();
    const bool is_stored = db || Database::ExistsIn(state_);
    if (!db) db = std::make_unique<Database>(Database::OfState(state_, false));
    Reply reply = work(*db);
    lock.lock();
    if (is_stored && idle_.size() < kIdleDatabases) idle_.push_back(std::move(db));
    return reply;
  }

 private:
  const Path state_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Database>> idle_;
};

// What the '*' stands for, if the path fits the pattern.
std::optional<std::string> Match(std::string_view pattern, std::string_view path) {
  const size_t star = pattern.find('*');
  if (star == std::string_view::npos)
    return pattern == path ? std::optional<std::string>("") : std::nullopt;
  if (path.size() < pattern.size() || !path.starts_with(pattern.substr(0, star)) ||
      !path.ends_with(pattern.substr(star + 1)))
    return std::nullopt;
  const std::string_view name = path.substr(star, path.size() - pattern.size() + 1);
  return HasText(name, "/") ? std::nullopt : std::optional(std::string(name));
}

Reply Failure(int status, const std::string& message) {
  Reply reply = Reply::OfJson({{"error", message}}, status);
  if (status == 401) reply.headers["WWW-Authenticate"] = "Bearer";
  if (status == 429) reply.headers["Retry-After"] = "1";
  return reply;
}

void Send(Reply reply, httplib::Response& response) {
  response.status = reply.status;
  response.body = std::move(reply.body);
  response.set_header("Content-Type", reply.type);
  for (const auto& [name, value] : reply.headers) response.set_header(name, value);
}

// For a request that the library must not see.
std::string RawRefusal(const Refusal& refusal) {
  const Reply reply = Failure(refusal.status(), refusal.what());
  std::string head = fmt::format(
      "HTTP/1.1 {} Refused\r\nConnection: close\r\nContent-Type: {}\r\nContent-Length: {}\r\n",
      reply.status, reply.type, reply.body.size());
  for (const auto& [name, value] : CommonHeaders()) head += fmt::format("{}: {}\r\n", name, value);
  return head + "\r\n" + reply.body;
}

class Dispatcher {
 public:
  Dispatcher(const Service& service, const Address& address)
      : service_(service),
        access_(service.config()->daemon, address, service.state),
        pool_(service.state) {}

  void Answer(const httplib::Request& request, httplib::Response& response) {
    try {
      Send(Dispatch(request), response);
    } catch (const Refusal& error) {
      Send(Failure(error.status(), error.what()), response);
    } catch (const NotFound& error) {
      Send(Failure(404, error.what()), response);
    } catch (const StorageError& error) {
      Send(Failure(500, error.what()), response);
    } catch (const Error& error) {
      Send(Failure(400, error.what()), response);
    } catch (const std::exception& error) {
      Send(Failure(500, error.what()), response);
    }
  }

 private:
  Reply Dispatch(const httplib::Request& request) {
    access_.CheckSource(request.get_header_value("Host"), request.get_header_value("Origin"));
    // A page elsewhere may link here, but not start replays through its images or frames.
    if (request.get_header_value("Sec-Fetch-Site").ends_with("-site") &&
        request.get_header_value("Sec-Fetch-Dest") != "document")
      throw Refusal(403, "the request comes from another site");
    const std::string method = request.method == "HEAD" ? "GET" : request.method;
    const auto asset = assets_.find(request.path);
    const bool is_public =
        request.path == "/healthz" || (asset != assets_.end() && request.path != "/openapi.json");
    if (!is_public) access_.CheckToken(request.get_header_value("Authorization"), false);
    if (asset != assets_.end()) return method == "GET" ? asset->second : WrongMethod("GET");
    for (const Route& route : Routes()) {
      std::optional<std::string> name = Match(route.path, request.path);
      if (!name) continue;
      if (method != route.method) return WrongMethod(route.method);
      if (method != "GET") access_.CheckToken(request.get_header_value("Authorization"), true);
      const Call call{std::move(*name), QueryOf(request, route), request.body};
      return pool_.With([&](Database& db) { return route.answer(service_, db, call); });
    }
    Fail<NotFound>("there is no such route; /openapi.json lists the routes");
  }

  static Reply WrongMethod(std::string_view allowed) {
    Reply reply = Failure(405, fmt::format("this route takes only {}", allowed));
    reply.headers["Allow"] = allowed;
    return reply;
  }

  static std::map<std::string, std::string> QueryOf(const httplib::Request& request,
                                                    const Route& route) {
    std::map<std::string, std::string> query;
    // `curl -d` calls any body a form, which the library then reads as parameters too.
    if (!HasText(request.target, "?")) return query;
    for (const auto& [key, value] : request.params) {
      if (!Contains(route.parameters, key))
        Fail("there is no parameter '{}'; this route takes {}", key,
             route.parameters.empty() ? "none" : Join(route.parameters, ", "));
      if (!query.emplace(key, value).second) Fail("the parameter '{}' is given twice", key);
    }
    return query;
  }

  const Service& service_;
  const Access access_;
  const std::map<std::string, Reply> assets_ = LoadAssets();
  DatabasePool pool_;
};

// One request and its reply, for the library to read and write.
class MemoryStream : public httplib::Stream {
 public:
  explicit MemoryStream(std::string_view request) : request_(request) {}

  std::string TakeReply() { return std::move(reply_); }

  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  ssize_t read(char* bytes, size_t size) override {
    size = request_.copy(bytes, size);
    request_.remove_prefix(size);
    return static_cast<ssize_t>(size);
  }
  ssize_t write(const char* bytes, size_t size) override {
    reply_.append(bytes, size);
    return static_cast<ssize_t>(size);
  }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return INVALID_SOCKET; }

 private:
  std::string_view request_;
  std::string reply_;
};

class Server : public httplib::Server {
 public:
  explicit Server(Dispatcher& dispatcher) {
    set_tcp_nodelay(true);
    set_keep_alive_timeout(kIdleSeconds);
    set_keep_alive_max_count(kRequestsPerConnection);
    set_default_headers(CommonHeaders());
    // The library's default would let two servers share one port.
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
    });
    set_pre_routing_handler(
        [&dispatcher](const httplib::Request& request, httplib::Response& response) {
          if (request.method == "POST" && request.has_header("Content-Length"))
            return HandlerResponse::Unhandled;  // The library reads the body first.
          dispatcher.Answer(request, response);
          return HandlerResponse::Handled;
        });
    Post(".*", [&dispatcher](const httplib::Request& request, httplib::Response& response) {
      dispatcher.Answer(request, response);
    });
    set_error_handler([](const httplib::Request&, httplib::Response& response) {
      if (!response.has_header("Content-Type"))
        Send(Failure(response.status, "the request is malformed or too long"), response);
    });
  }

  // Returns the port.
  int Bind(const Address& address) {
    const std::string host =
        address.host[0] == '[' ? address.host.substr(1, address.host.size() - 2) : address.host;
    int port = address.port;
    if (port == 0) {
      port = bind_to_any_port(host);
    } else if (!bind_to_port(host, port)) {
      port = -1;
    }
    // The library's backlog of 5 is fewer connections than a browser opens at once.
    if (port < 0 || ::listen(svr_sock_, SOMAXCONN) != 0)
      FailWithErrno("listen on", fmt::format("{}:{}", address.host, address.port));
    return port;
  }

  // After Bind.
  void Run() {
    ServeConnections(Descriptor(svr_sock_.exchange(INVALID_SOCKET)),
                     {[this](std::string_view request) { return Answer(request); }, RawRefusal});
  }

 private:
  RawReply Answer(std::string_view bytes) {
    MemoryStream stream(bytes);
    bool is_understood = false;
    bool is_last = false;
    const bool is_written = process_request(stream, false, is_last, [&](httplib::Request& request) {
      is_understood = true;
      // The library would compress each reply at Brotli's slowest setting, and has no switch for
      // it.
      request.headers.erase("Accept-Encoding");
      request.ranges.clear();           // It would also cut any reply to a range, unchecked.
      request.headers.erase("Expect");  // The body is here already.
    });
    return {stream.TakeReply(), is_last || !is_written || !is_understood};
  }
};

}  // namespace

void Serve(const Service& service, const std::function<void()>& ready) {
  Database::OfState(service.state,
                    false);  // A damaged one is reported now, and not at the first request.
  const Address address = Address::Parse(service.config()->daemon.listen);
  Dispatcher dispatcher(service, address);
  Server server(dispatcher);
  const int port = server.Bind(address);
  Log("serving {} on http://{}:{}", service.state.string(), address.host, port);
  ready();
  server.Run();
}

}  // namespace fuzzd
