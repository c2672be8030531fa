#include "service/http/framing.h"

#include <absl/strings/numbers.h>

#include <span>

#include "service/api/exchange.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxLineBytes = 8 << 10;
constexpr size_t kMaxHeadBytes = 32 << 10;
constexpr size_t kMaxHeaders = 100;
constexpr size_t kMaxBodyBytes = 64 << 10;

// The request line and the headers, without their line ends.
struct Head {
  std::vector<std::string_view> lines;
  size_t size = 0;
};

std::optional<Head> ReadHead(std::string_view bytes) {
  for (Head head;;) {
    const size_t end = LineEnd(bytes, head.size);
    const std::string_view line = bytes.substr(head.size, end - head.size);
    if (line.size() >= kMaxLineBytes)
      throw Refusal(head.lines.empty() ? 414 : 431,
                    fmt::format("a line of a request may have at most {} bytes", kMaxLineBytes));
    if (end >= kMaxHeadBytes)
      throw Refusal(431, fmt::format("the headers may have at most {} bytes", kMaxHeadBytes));
    if (end == bytes.size()) return std::nullopt;
    if (!line.ends_with('\r')) throw Refusal(400, "each line of a request must end with CR LF");
    head.size = end + 1;
    if (line == "\r") return head;
    if (head.lines.size() > kMaxHeaders)
      throw Refusal(431, fmt::format("a request may have at most {} headers", kMaxHeaders));
    head.lines.push_back(line.substr(0, line.size() - 1));
  }
}

size_t BodySize(std::string_view value) {
  size_t size = 0;
  if (!std::ranges::all_of(value, IsDigit) || !absl::SimpleAtoi(std::string(value), &size) ||
      size > kMaxBodyBytes)
    throw Refusal(413, fmt::format("a body may have at most {} bytes", kMaxBodyBytes));
  return size;
}

}  // namespace

std::optional<RequestFrame> FrameRequest(std::string_view bytes) {
  const std::optional<Head> head = ReadHead(bytes);
  if (!head) return std::nullopt;
  if (head->lines.empty()) throw Refusal(400, "the request line is missing");
  std::optional<size_t> body;
  bool expects_continue = false;
  for (const std::string_view line : std::span(head->lines).subspan(1)) {
    const size_t colon = line.find_first_of(": \t");
    if (colon == std::string_view::npos || line[colon] != ':')
      throw Refusal(400, "a header is malformed");
    const std::string name = Lower(line.substr(0, colon));
    const std::string_view value = Trim(line.substr(colon + 1));
    if (name == "transfer-encoding") throw Refusal(411, "a body needs a Content-Length");
    if (name == "content-encoding") throw Refusal(415, "a body must not be compressed");
    if (name == "expect") expects_continue = Lower(value) == "100-continue";
    if (name != "content-length") continue;
    if (body) throw Refusal(400, "Content-Length is given twice");
    body = BodySize(value);
  }
  if (const std::string_view first = head->lines[0]; body > 0 && !first.starts_with("POST "))
    throw Refusal(first.starts_with("GET ") ? 400 : 405, "only POST takes a body");
  return RequestFrame{head->size + body.value_or(0), expects_continue};
}

}  // namespace fuzzd
