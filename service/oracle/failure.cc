#include "service/oracle/failure.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>

#include "service/target/error_formats.h"

namespace fuzzd {
namespace {

constexpr size_t kFrames = 3;
constexpr size_t kHeadlineBytes = 120;

std::string Headline(std::string_view message) {
  const ErrorFormats& formats = ErrorFormats::Bundled();
  for (const Regex& pattern : formats.headlines) {
    const Strings lines = pattern.Captures(message);
    if (!lines.empty()) return formats.innermost_last.Finds(message) ? lines.back() : lines.front();
  }
  return std::string(FirstLine(message));
}

std::string Normalise(std::string line) {
  static const std::array<std::pair<Regex, const char*>, 11> kRules = {{
      {Regex(R"(\x1b\[[0-9;]*m)"), ""},
      {ErrorFormats::Bundled().prefix, ""},
      {Regex(R"([^\s:'"`(]*/)"), ""},
      {Regex(R"((\bin\d{6}|\ba)\.\w+:?|<(stdin|standard input)>:?)"), ""},
      // An assertion's own text is the best name that it has.
      {Regex(R"(Assertion [`'](.*)' failed)"), R"(Assertion \1 failed)"},
      {Regex(R"("[^"]*"|\B'[^']*'|`[^`]*`)"), "_"},
      {Regex(R"(//.*|\*.*fz\d{3}.*|#? ?fz\d{3}.*)"), ""},
      {Regex(R"(\b0x[0-9a-fA-F]+|\b\d+\b)"), "N"},
      {Regex(R"(\(?N(:N)+\)?:?)"), ""},
      {Regex(R"(\s+)"), " "},
      {Regex(R"(:\W*$)"), ""},
  }};
  for (const auto& [pattern, with] : kRules) line = pattern.Replace(std::move(line), with);
  return OneLine(Trim(line), kHeadlineBytes);
}

// Innermost first.
Strings Frames(std::string_view message) {
  const ErrorFormats& formats = ErrorFormats::Bundled();
  for (const Regex& format : formats.frames) {
    Strings frames = format.Captures(message);
    std::erase_if(frames, [&](const std::string& name) { return formats.own_frame.Finds(name); });
    if (frames.empty()) continue;
    if (formats.innermost_last.Finds(message)) std::ranges::reverse(frames);
    frames.resize(std::min(frames.size(), kFrames));
    return frames;
  }
  return {};
}

// "void a::b<int>(char) /src/a.cc:3:1" gives "a::b".
std::string FunctionOf(std::string frame) {
  static const Regex kNoise(R"(<[^<>]*>|\(anonymous namespace\)::|\[abi:\w+\]|::h[0-9a-f]{16})");
  static const Regex kTyped(R"(^(?:[\w:*&]+ )*([\w:~]+)\()");
  static const Regex kBare(R"(^([\w:~]*))");
  if (frame.starts_with("operator ")) return "operator";
  while (kNoise.Finds(frame)) frame = kNoise.Replace(std::move(frame), "");
  const Strings names = (kTyped.Finds(frame) ? kTyped : kBare).Captures(frame);
  return names.empty() ? "" : names[0];
}

// The first stack of a sanitizer's report, innermost first, as far as it is the target's own.
Strings ReportedStack(std::string_view report) {
  static const Regex kFrame(R"((?m)^\s*#\d+ 0x[0-9a-f]+ in (.*))");
  const size_t second = report.find(" #0 0x", report.find(" #0 0x") + 1);
  Strings frames;
  for (std::string& line : kFrame.Captures(report.substr(0, second))) {
    std::string name = FunctionOf(std::move(line));
    if (name == "LLVMFuzzerTestOneInput") break;
    if (!name.empty() && !ErrorFormats::Bundled().own_frame.Finds(name))
      frames.push_back(std::move(name));
  }
  return frames;
}

// A stack runs out at any point of the cycle, or in any function that it calls.
Strings RecursionIn(const Strings& frames) {
  std::set<std::string> cycle;
  for (const std::string& frame : frames) {
    if (std::ranges::count(frames, frame) > 2) cycle.insert(frame);
  }
  return cycle.empty() ? frames : Strings(cycle.begin(), cycle.end());
}

// What the target said of itself before libFuzzer or a sanitizer caught its abort.
std::string LastWords(std::string_view message) {
  static const Regex kAssertion(R"((Assertion [`'].*' failed))");
  if (ErrorFormats::Bundled().last_words.Finds(message)) return Headline(message);
  const Strings assertions = kAssertion.Captures(message);
  return assertions.empty() ? "" : assertions[0];
}

std::optional<Violation> OfSanitizer(const Outcome& failed) {
  static const Regex kKind(
      R"((?m)ERROR: ((?:\w+Sanitizer|libFuzzer): .*?)(?: on | at | after |: | \(|$))");
  static const Regex kUndefined(R"(:\d+: (runtime error: .*))");
  static const Regex kUncaught(R"(terminate called after (throwing an instance of .*))");
  const std::string& message = failed.message;
  Strings kinds = kKind.Captures(message);
  if (kinds.empty()) kinds = kUndefined.Captures(message);
  if (kinds.empty()) return std::nullopt;
  const Strings uncaught = kUncaught.Captures(message);
  const std::string words = LastWords(message);
  const std::string& kind = uncaught.empty() ? kinds[0] : uncaught[0];
  const std::string headline = words.empty() ? ReplaceAll(kind, "'", "") : words;
  Strings frames = ReportedStack(message);
  const bool recurses = kind.ends_with("stack-overflow");
  if (recurses) frames = RecursionIn(frames);
  // A check that failed is one bug, whoever called its function.
  frames.resize(std::min(frames.size(), words.empty() ? kFrames : 1));
  return Violation{.oracle = Oracle::kCrash,
                   .detail = Normalise(headline) +
                             (frames.empty() ? "" : " in " + Join(frames, recurses ? ", " : " < ")),
                   .note = failed.ending + ": " + OneLine(headline, 200),
                   .detail_names_cause = !words.empty() || !frames.empty()};
}

}  // namespace

std::string InnermostFrame(std::string_view report) {
  static const Regex kEntry(R"( in LLVMFuzzerTestOneInput \S*?([^/\s]+:\d+))");
  const Strings frames = ReportedStack(report);
  return frames.empty() ? Join(kEntry.Groups(report), "") : frames[0];
}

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
  if (std::optional<Violation> reported = OfSanitizer(failed)) return std::move(*reported);
  const Strings frames = Frames(failed.message);
  const std::string cause =
      ErrorFormats::Bundled().bare_death.Finds(headline) ? "" : Normalise(headline);
  violation.detail_names_cause = !cause.empty() || !frames.empty();
  violation.detail = cause.empty() ? failed.ending : cause;
  if (!frames.empty()) violation.detail += " in " + Join(frames, " < ");
  return violation;
}

Violation ViolationOfProgram(std::string_view input, const Outcome& failed,
                             const ErrorRules& rules) {
  static const Regex kQuotedType(R"(["'`]([A-Z]\w*[A-Z]\w*)["'`])");
  Violation violation = ViolationOf(failed, rules);
  if (!violation.detail_names_cause) return violation;
  for (const std::string& name : kQuotedType.Captures(Headline(failed.message))) {
    if (!HasText(input, name)) violation.detail += " for " + name;
  }
  violation.detail_names_cause =
      OfSanitizer(failed) || !Frames(failed.message).empty() || !LastWords(failed.message).empty();
  return violation;
}

}  // namespace fuzzd
