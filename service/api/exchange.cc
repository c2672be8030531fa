#include "service/api/exchange.h"

#include <absl/strings/numbers.h>
#include <absl/time/time.h>

#include <cmath>

namespace fuzzd {
namespace {

constexpr int64_t kDefaultPage = 100;
constexpr double kLatestTime = 1e11;

int64_t Number(const Call& call, const std::string& key, int64_t fallback, int64_t most) {
  const std::string text = call.Text(key);
  int64_t number = fallback;
  if (!text.empty() && (!absl::SimpleAtoi(text, &number) || number < 0 || number > most))
    Fail("{}: expected a whole number from 0 to {}", key, most);
  return number;
}

}  // namespace

Reply Reply::OfJson(const Json& json, int status) {
  return {status, "application/json", Dump(json)};
}

Reply Reply::OfText(std::string text) {
  return {200, "text/plain; charset=utf-8", std::move(text)};
}

std::string Call::Text(const std::string& key) const {
  const auto found = query.find(key);
  return found == query.end() ? "" : found->second;
}

std::string Call::Choice(const std::string& key, const Strings& choices) const {
  const std::string text = Text(key);
  if (!text.empty() && !Contains(choices, text))
    Fail("{}: expected one of {}", key, Join(choices, ", "));
  return text.empty() ? choices[0] : text;
}

std::optional<bool> Call::Flag(const std::string& key) const {
  if (Text(key).empty()) return std::nullopt;
  return Choice(key, {"true", "false"}) == "true";
}

std::optional<double> Call::Time(const std::string& key) const {
  // A time zone's '+' is often sent as it is, and then arrives as a space.
  const std::string text = ReplaceAll(Text(key), " ", "+");
  if (text.empty()) return std::nullopt;
  double seconds = 0;
  bool is_read = absl::SimpleAtod(text, &seconds);
  for (const char* format : {"%Y-%m-%d", "%Y-%m-%d%ET%H:%M:%E*S%Ez"}) {
    absl::Time time;
    if (is_read || !absl::ParseTime(format, text, absl::LocalTimeZone(), &time, nullptr)) continue;
    seconds = absl::ToDoubleSeconds(time - absl::UnixEpoch());
    is_read = true;
  }
  if (!is_read || std::isnan(seconds) || std::abs(seconds) > kLatestTime)
    Fail("{}: expected seconds since 1970, or a time like 2026-01-31 or 2026-01-31T22:00:00Z", key);
  return seconds;
}

Paging Call::Page() const {
  return {is_unbounded ? Number(*this, "limit", -1, INT64_MAX)
                       : Number(*this, "limit", kDefaultPage, kLargestPage),
          Number(*this, "offset", 0, INT32_MAX)};
}

Reply Call::Show(const Listing& listing) const {
  return WantsText() ? Reply::OfText(listing.text) : Reply::OfJson(listing.json);
}

Json Call::Object(const Strings& keys) const {
  const auto is_flat = [](int depth, Json::parse_event_t, Json&) {
    if (depth > 1) Fail("the body must be a JSON object with no object or list in it");
    return true;
  };
  Json object = Trim(body).empty() ? Json::object() : Json::parse(body, is_flat, false);
  if (!object.is_object()) Fail("the body must be a JSON object");
  for (const auto& [key, value] : object.items()) {
    if (!Contains(keys, key))
      Fail("the body has an unknown key '{}'; expected {}", key,
           keys.empty() ? "none" : Join(keys, ", "));
  }
  return object;
}

Json PageJson(int64_t total, Paging paging) {
  return {{"total", total}, {"limit", paging.limit}, {"offset", paging.offset}};
}

std::optional<std::string> StringIn(const Json& object, const std::string& key) {
  if (!object.contains(key)) return std::nullopt;
  if (!object[key].is_string()) Fail("{}: expected a string", key);
  return object[key].get<std::string>();
}

}  // namespace fuzzd
