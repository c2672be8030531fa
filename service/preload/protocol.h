// What fuzzd and its fork server agree on.
//
// A request is the folder to run in and the arguments to add, each ended by a zero byte, and one
// more zero byte. The reply is the wait status and a newline.
#pragma once

#include <cstddef>

namespace fuzzd {

inline constexpr const char* kForkGreeting = "fuzzd fork server\n";
inline constexpr size_t kMaxForkRequestBytes = 1 << 16;
// The standard streams of a forked process: files in the server's own folder.
inline constexpr const char* kForkInput = "in";
inline constexpr const char* kForkOutput = "out";
inline constexpr const char* kForkErrors = "err";

}  // namespace fuzzd
