// The one error convention: whatever stops fuzzd from doing its job is thrown as an Error whose
// message is fit for the user. A target's failure is never an Error; it is a value.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace fuzzd {

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The user named something that does not exist.
class NotFound : public Error {
 public:
  using Error::Error;
};

// fuzzd's own storage failed, whatever it was asked.
class StorageError : public Error {
 public:
  using Error::Error;
};

// The exit statuses of the programs.
inline constexpr int kExitPassed = 0;
inline constexpr int kExitFindings = 1;
inline constexpr int kExitError = 2;

template <typename Kind = Error, typename... Args>
[[noreturn]] void Fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Kind(fmt::format(format, std::forward<Args>(args)...));
}

// The message of the Error that `step` throws; empty if it throws none. A StorageError is no fault
// of the step's, and is thrown on.
template <typename Step>
std::string TroubleWith(const Step& step) {
  try {
    step();
    return "";
  } catch (const StorageError&) {
    throw;
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace fuzzd
