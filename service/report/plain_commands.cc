#include "service/report/plain_commands.h"

#include <absl/strings/escaping.h>
#include <zlib.h>

namespace fuzzd {
namespace {

std::string Gzipped(std::string_view text) {
  constexpr int kWindowWithGzipHeader = MAX_WBITS + 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, kWindowWithGzipHeader, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  std::string packed(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(text.data()));
  stream.avail_in = text.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string CommandToPrint(const std::string& text) {
  return text.size() <= kLongestPlainInput
             ? PrintfCommand(text)
             : fmt::format("echo {} | base64 -d | gunzip", absl::Base64Escape(Gzipped(text)));
}

struct ShellStep {
  std::string_view output;  // What it prints.
  std::string command;
};

// `input` is a command that prints the input.
std::vector<ShellStep> StepsOf(const Demonstration& shown, const std::string& input) {
  const Verdict& verdict = shown.verdict;
  const std::string first = input + " | " + shown.command;
  if (!shown.violation) return {{"first pass", first}};
  std::vector<ShellStep> steps;
  if (verdict.refusal) steps.push_back({"first pass", input + " | " + shown.checked_command});
  steps.push_back({verdict.refusal ? "without its own check" : "first pass", first});
  const Oracle oracle = shown.violation->oracle;
  if (verdict.second && (oracle == Oracle::kNonIdempotent || !verdict.second->ok()))
    steps.push_back({"second pass", first + " | " + shown.command});
  const bool compares_trees = oracle == Oracle::kMeaningChanged && !verdict.second;
  if (oracle == Oracle::kWhitespaceSensitive || compares_trees ||
      (shown.input.has_twin() && !shown.input.relation->is_ordinary()))
    steps.push_back({"the other input", CommandToPrint(shown.input.twin) + " | " + shown.command});
  if (oracle == Oracle::kDrift)
    steps.push_back({"the other build", input + " | " + shown.reference_command});
  return steps;
}

}  // namespace

Strings PlainCommands(const Demonstration& shown) {
  if (!shown.own_commands.empty()) return shown.own_commands;
  Strings commands;
  for (ShellStep& step : StepsOf(shown, CommandToPrint(shown.input.input)))
    commands.push_back(std::move(step.command));
  return commands;
}

std::string PlainScript(const Demonstration& shown) {
  if (!shown.own_commands.empty()) return Join(shown.own_commands, "\n");
  const std::string print = CommandToPrint(shown.input.input);
  const std::vector<ShellStep> steps = StepsOf(shown, shown.is_long() ? "input" : print);
  std::string script = shown.is_long() ? fmt::format("input() {{ {}; }}\n", print) : "";
  script += steps[0].command;
  for (const auto& [output, command] : std::span(steps).subspan(1))
    script += fmt::format("\nprintf '\\n== {}\\n'\n{}", output, command);
  return script;
}

}  // namespace fuzzd
