// Turns a formatting function into a libFuzzer target, with fuzzd's oracles and mutator:
//
//   std::optional<std::string> Format(std::string_view text) { ... }
//   FUZZD_HARNESS(Format, .language = "toml")
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace fuzzd::harness {

// Returns the output, or nothing to reject the text. An exception that leaves it is a crash.
using Formatter = std::function<std::optional<std::string>(std::string_view text)>;
using ByteMutator = size_t (*)(uint8_t* data, size_t size, size_t max_size);

struct Options {
  std::string language;        // A bundled language, or the absolute path of a profile.
  bool keeps_comments = true;  // False for a printer that drops or reorders them on purpose.
  bool keeps_meaning = true;   // False for one that sorts keys or respells values, say.
};

class Harness {
 public:
  // `data` is fuzzd's share/fuzzd folder. If the language cannot be loaded, this says why and exits
  // with status 2.
  Harness(const char* data, Formatter format, const Options& options);
  Harness(const Harness&) = delete;
  Harness& operator=(const Harness&) = delete;
  ~Harness();

  // On a violation, prints "fuzzd harness: ORACLE: DETAIL" and aborts.
  void Test(const uint8_t* data, size_t size) const;
  // As LLVMFuzzerCustomMutator. Some of the work is left to `mutate_bytes`.
  size_t Mutate(uint8_t* data, size_t size, size_t max_size, unsigned seed,
                ByteMutator mutate_bytes);

 private:
  class State;

  std::unique_ptr<State> state_;
};

}  // namespace fuzzd::harness

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

// Defines libFuzzer's entry points. Use it once, outside any namespace. After the function come the
// fields of Options. The CMake target defines FUZZD_DATA.
#define FUZZD_HARNESS(format, ...)                                                       \
  static ::fuzzd::harness::Harness& FuzzdHarness() {                                     \
    static ::fuzzd::harness::Harness harness(FUZZD_DATA, format, {__VA_ARGS__});         \
    return harness;                                                                      \
  }                                                                                      \
  extern "C" int LLVMFuzzerInitialize(int*, char***) {                                   \
    FuzzdHarness();                                                                      \
    return 0;                                                                            \
  }                                                                                      \
  extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {              \
    FuzzdHarness().Test(data, size);                                                     \
    return 0;                                                                            \
  }                                                                                      \
  extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, \
                                            unsigned seed) {                             \
    return FuzzdHarness().Mutate(data, size, max_size, seed, LLVMFuzzerMutate);          \
  }
