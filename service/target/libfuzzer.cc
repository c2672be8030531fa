#include "service/target/libfuzzer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace fuzzd {
namespace {

// By default, UBSan prints its report and goes on.
constexpr const char* kHalt = "halt_on_error=1:print_stacktrace=1";

std::string MemoryFlag(uint64_t megabytes) { return fmt::format("-rss_limit_mb={}", megabytes); }

}  // namespace

void AddLibFuzzerFlags(Strings& argv, const Strings& flags) {
  const auto first =
      std::ranges::find_if(argv, [](const std::string& word) { return word.starts_with('-'); });
  argv.insert(first, flags.begin(), flags.end());
}

void AddSanitizerOptions(Invocation& invocation, const std::string& variable,
                         const std::string& options) {
  const std::string start = variable + "=";
  for (std::string& entry : invocation.environment) {
    if (!entry.starts_with(start)) continue;
    entry.insert(start.size(), options + ":");
    return;
  }
  const char* own = std::getenv(variable.c_str());
  invocation.environment.push_back(start + options + ":" + (own == nullptr ? "" : own));
}

void PrepareForLibFuzzer(Program& program) {
  if (!program.command) return;
  AddLibFuzzerFlags(program.command->argv,
                    {MemoryFlag(program.limits.memory >> 20), "-print_final_stats=1"});
  AddSanitizerOptions(*program.command, "UBSAN_OPTIONS", kHalt);
  program.reports_peak_memory = true;
}

Strings WithLibFuzzerLimits(Strings argv, int64_t memory_mb) {
  AddLibFuzzerFlags(argv, {MemoryFlag(memory_mb)});
  argv.insert(argv.begin(), {"env", fmt::format("UBSAN_OPTIONS={}", kHalt)});
  return argv;
}

}  // namespace fuzzd
