#include "service/oracle/failure.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace fuzzd {
namespace {

constexpr size_t kFrames = 3;
constexpr size_t kHeadlineBytes = 120;

bool IsPythonTraceback(std::string_view message) {
  return HasText(message, "Traceback (most recent call last)");
}

std::string Headline(std::string_view message) {
  static const Pattern kPanic(R"(panicked at (.*\n?.*))");
  static const Pattern kThrown(
      R"((?m)^(?:\[error\] \S+ )?((?:[\w.]*(?:Error|Exception)\b|panic:).*))");
  static const Pattern kTelling(R"((?im)^(.*(?:assert|error|fatal|panic|abort).*))");
  static const Pattern kQuotedPanic(R"(panicked at '(.*)', \S+:\d+)");
  for (const Pattern* pattern : {&kQuotedPanic, &kPanic, &kThrown, &kTelling}) {
    const Strings lines = pattern->Captures(message);
    if (!lines.empty()) return IsPythonTraceback(message) ? lines.back() : lines.front();
  }
  return std::string(FirstLine(message));
}

std::string Normalise(std::string line) {
  static const std::array<std::pair<Pattern, const char*>, 10> kRules = {{
      {Pattern(R"(\x1b\[[0-9;]*m|^\[error\] )"), ""},
      {Pattern(R"([^\s:'"`(]*/)"), ""},
      {Pattern(R"((\bin\d{6}|\ba)\.\w+:?|<(stdin|standard input)>:?)"), ""},
      // An assertion's own text is the best name that it has.
      {Pattern(R"(Assertion [`'](.*)' failed)"), R"(Assertion \1 failed)"},
      {Pattern(R"("[^"]*"|\B'[^']*'|`[^`]*`)"), "_"},
      {Pattern(R"(//.*|\*.*fz\d{3}.*|#? ?fz\d{3}.*)"), ""},
      {Pattern(R"(\b0x[0-9a-fA-F]+|\b\d+\b)"), "N"},
      {Pattern(R"(\(?N(:N)+\)?:?)"), ""},
      {Pattern(R"(\s+)"), " "},
      {Pattern(R"(:\W*$)"), ""},
  }};
  for (const auto& [pattern, with] : kRules) line = pattern.Replace(std::move(line), with);
  return OneLine(Trim(line), kHeadlineBytes);
}

// Innermost first.
Strings Frames(std::string_view message) {
  static const std::array<Pattern, 4> kFormats = {
      Pattern(R"((?m)^(?:\[error\])?\s+at (?:async |new )?([\w$.<>]+) ?\()"),  // V8, Java
      Pattern(R"((?m)^  File ".*", line \d+, in (\w+))"),                      // Python
      Pattern(R"((?m)^\s*#\d+ 0x[0-9a-f]+ (?:in )?([A-Za-z_][\w:~]*))"),       // LLVM, sanitizers
      Pattern(R"((?m)^([\w/.]+\.[\w.()*]+)\(.*\)\n\t)"),                       // Go
  };
  static const Pattern kRuntime(
      R"(^(_|llvm::sys::|llvm::llvm_unreachable|runtime\.|(Signal|Crash)\w*Handler|raise$|abort$|)"
      R"(gsignal$|pthread_kill|Module\.|Object\.<|fuzzer::|libfuzzer_sys::|(std|core|alloc)::|rust_))");
  for (const Pattern& format : kFormats) {
    Strings frames = format.Captures(message);
    std::erase_if(frames, [](const std::string& frame) { return kRuntime.Finds(frame); });
    if (frames.empty()) continue;
    if (IsPythonTraceback(message)) std::ranges::reverse(frames);
    frames.resize(std::min(frames.size(), kFrames));
    return frames;
  }
  return {};
}

}  // namespace

Violation ViolationOf(const Outcome& failed, const ErrorRules& rules) {
  if (failed.kind == Outcome::Kind::kHung) return {.oracle = Oracle::kHang, .note = failed.ending};
  const std::string headline = Headline(failed.message);
  Violation violation{
      .oracle = failed.kind == Outcome::Kind::kCrashed ? Oracle::kCrash : Oracle::kRejectsValid,
      .note = failed.ending + (headline.empty() ? "" : ": " + OneLine(headline, 200))};
  // A rejection quotes the source and says little else.
  if (violation.oracle == Oracle::kRejectsValid) return violation;
  if (const Strings vague = rules.vague_errors.Captures(failed.message); !vague.empty()) {
    violation.detail = vague[0];
    return violation;
  }
  static const Pattern kBareDeath(R"(Segmentation fault|Aborted|Killed|PLEASE submit)");
  const Strings frames = Frames(failed.message);
  const std::string cause = kBareDeath.Finds(headline) ? "" : Normalise(headline);
  violation.detail_names_cause = !cause.empty() || !frames.empty();
  violation.detail = cause.empty() ? failed.ending : cause;
  if (!frames.empty()) violation.detail += " in " + Join(frames, " < ");
  return violation;
}

}  // namespace fuzzd
