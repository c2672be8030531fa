// Calls the routes of the API: those of the daemon that --server names, or else in this process.
#pragma once

#include "service/api/routes.h"
#include "service/cli/request.h"

namespace fuzzd {

class Client {
 public:
  using Query = std::map<std::string, std::string>;

  // `replay` holds only in this process.
  explicit Client(const Request& request, LocalReplay replay = {});

  // `name` stands for the '*' of the route. Of a daemon's headers, only `header` is kept. A refusal
  // is thrown.
  Reply Get(std::string_view route, const std::string& name, const Query& query,
            const char* header = "");
  Reply Post(std::string_view route, const std::string& name, const Json& body);
  // Prints what a route has, as JSON or as text.
  Reply Show(std::string_view route, const std::string& name = "", Query query = {});
  // All the calls take effect, or none. A daemon takes them one by one.
  void Transact(const std::function<void()>& calls);

  // Without --server only.
  const Service& service() const { return service_; }
  Database& db();

 private:
  Reply Ask(std::string_view method, std::string_view route, Call call, const char* header);

  const Request& request_;
  const Service service_;
  const std::string token_;
  std::optional<Database> db_;
};

// Throws if the body is no JSON object.
Json JsonOf(const Reply& reply);

}  // namespace fuzzd
