// A request and its reply, as the routes see them.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "generators/base/error.h"
#include "service/report/listings.h"

namespace fuzzd {

// A refusal with a status of its own. Otherwise NotFound is 404, StorageError 500 and Error 400.
class Refusal : public Error {
 public:
  Refusal(int status, const std::string& message) : Error(message), status_(status) {}
  int status() const { return status_; }

 private:
  int status_;
};

// The findings that a change touched, or that a report is of.
inline constexpr const char* kFindingsHeader = "Fuzzd-Findings";
// That of `fuzzctl repro`.
inline constexpr const char* kExitStatusHeader = "Fuzzd-Exit-Status";

struct Reply {
  int status = 200;
  std::string type;
  std::string body;
  std::map<std::string, std::string> headers;

  static Reply OfJson(const Json& json, int status = 200);
  static Reply OfText(std::string text);
};

// An empty parameter counts as absent.
struct Call {
  std::string name;  // The id or name in the path.
  std::map<std::string, std::string> query;
  std::string body;
  bool is_unbounded = false;  // A page may have any size, and by default has all.

  std::string Text(const std::string& key) const;
  std::optional<bool> Flag(const std::string& key) const;
  std::optional<double> Time(const std::string& key) const;
  // The first choice is the default.
  std::string Choice(const std::string& key, const Strings& choices) const;
  Paging Page() const;
  bool WantsText() const { return Choice("format", {"json", "text"}) == "text"; }
  Reply Show(const Listing& listing) const;
  // An object with none but these keys. No body is an empty object.
  Json Object(const Strings& keys) const;
};

// What every paged reply starts with.
Json PageJson(int64_t total, Paging paging);

// Throws if the key is there and holds anything else.
std::optional<std::string> StringIn(const Json& object, const std::string& key);

}  // namespace fuzzd
