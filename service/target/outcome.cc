#include "service/target/outcome.h"

#include <utility>

#include "service/system/terminal.h"
#include "service/target/error_formats.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxMessageBytes = 16 << 10;
// Shells report a child's death by signal as 128 plus the signal, and a missing program as 126 or
// 127.
constexpr int kFirstAbnormalStatus = 126;
constexpr int kLastAbnormalStatus = 128 + 31;

}  // namespace

bool LooksLikeCrash(std::string_view message, const ErrorRules& rules) {
  return ErrorFormats::Bundled().crash.Finds(message) || rules.crash_pattern.Finds(message);
}

Outcome Outcome::Of(Exit exit, const ErrorRules& rules) {
  if (exit.ok()) return {.output = std::move(exit.out), .cpu = exit.cpu};
  Outcome outcome{.message = WithoutTerminalCodes(exit.err.empty() ? exit.out : exit.err),
                  .ending = exit.Describe(),
                  .orderly = exit.reason == Exit::Reason::kExited &&
                             (exit.code < kFirstAbnormalStatus || exit.code > kLastAbnormalStatus),
                  .out_of_memory = exit.reason == Exit::Reason::kMemory,
                  .cpu = exit.cpu};
  if (outcome.message.size() > kMaxMessageBytes) {
    outcome.message.erase(kMaxMessageBytes / 2, outcome.message.size() - kMaxMessageBytes);
  }
  const bool rejected = outcome.orderly && !LooksLikeCrash(outcome.message, rules) &&
                        (rules.reject_exits.empty() || Contains(rules.reject_exits, exit.code));
  if (exit.reason == Exit::Reason::kTime) {
    outcome.kind = Kind::kHung;
  } else {
    outcome.kind = rejected ? Kind::kRejected : Kind::kCrashed;
  }
  return outcome;
}

}  // namespace fuzzd
