// With FUZZD_PARSER, the libFuzzer target of that parser. Without, a program that gives each parser
// every prefix of each of its seeds:
//   replay_parsers SEED-FOLDER
#include <fmt/core.h>

#include "fuzz/parsers/parsers.h"
#include "service/system/files.h"

#ifdef FUZZD_PARSER

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  fuzzd::SetShareDir(FUZZD_DATA);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  fuzzd::FeedParser(FUZZD_PARSER, {reinterpret_cast<const char*>(data), size});
  return 0;
}

#else

namespace fuzzd {
namespace {

bool Replay(const std::string& parser, const Path& seed) {
  const std::string bytes = ReadFile(seed);
  bool taken = false;
  for (size_t size = 0; size <= bytes.size(); ++size) {
    try {
      // A copy of just that size, so that a sanitizer sees a read past its end.
      const std::vector<char> prefix(bytes.data(), bytes.data() + size);
      taken = FeedParser(parser, {prefix.data(), size});
    } catch (const std::exception& error) {
      fmt::print(stderr, "  its first {} bytes throw: {}\n", size, error.what());
      return false;
    }
  }
  // A seed that has gone stale would reach little of its parser.
  if (taken != seed.filename().native().starts_with("bad-")) return true;
  fmt::print(stderr, "  it is {}; exactly the seeds named bad-* should be refused\n",
             taken ? "taken" : "refused");
  return false;
}

bool ReplayAll(const Path& folder) {
  bool passed = true;
  for (const std::string& parser : ParserNames()) {
    for (const auto& seed : std::filesystem::directory_iterator(folder / parser)) {
      fmt::print(stderr, "{}\n", seed.path().string());
      passed &= Replay(parser, seed.path());
    }
  }
  return passed;
}

}  // namespace
}  // namespace fuzzd

int main(int argc, char** argv) {
  try {
    if (argc == 2) return fuzzd::ReplayAll(argv[1]) ? 0 : 1;
    std::fputs("usage: replay_parsers SEED-FOLDER\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  return 2;
}

#endif
