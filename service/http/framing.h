// Finds where a request ends, and holds it to the limits, before the library sees any of it. The
// library would read lines and headers of any size and number.
#pragma once

#include <optional>
#include <string_view>

namespace fuzzd {

struct RequestFrame {
  size_t size = 0;                // Of the head and the body.
  bool expects_continue = false;  // The client waits for a word before it sends the body.
};

// Of the first request in `bytes`. Empty until its head is whole. Throws a Refusal as soon as a
// limit is passed, or if the size of the body is in doubt.
std::optional<RequestFrame> FrameRequest(std::string_view bytes);

}  // namespace fuzzd
