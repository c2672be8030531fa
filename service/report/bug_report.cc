#include "service/report/bug_report.h"

#include <algorithm>
#include <filesystem>
#include "service/report/markdown.h"
#include "service/report/plain_commands.h"
#include "service/report/reach.h"
#include "service/report/text.h"

namespace fuzzd {
namespace {

constexpr size_t kLongestContext = 1500;

// Of the longest start of `text` that is a folder here, with its last slash. It may hold spaces.
size_t LengthOfFolder(std::string_view text) {
  size_t length = 0;
  std::error_code unreadable;
  for (size_t slash = text.find('/', 1); slash != std::string_view::npos;
       slash = text.find('/', slash + 1)) {
    if (!std::filesystem::is_directory(text.substr(0, slash), unreadable)) break;
    length = slash + 1;
  }
  return length;
}

// Leaves the name of each file, or its path within an npm package.
std::string WithoutLocalPaths(std::string_view text) {
  static const Regex kStartsPath(R"((^|[^\w./~-]|(^|\W)-[A-Za-z])$)");
  const std::string plain = ReplaceAll(std::string(text), "file:///", "/");
  std::string result;
  for (std::string_view rest = plain; !rest.empty();) {
    const bool may_start =
        rest[0] == '/' && !rest.starts_with("/dev/") && !rest.starts_with("//") &&
        kStartsPath.Finds(result.substr(result.size() - std::min<size_t>(result.size(), 3)));
    const size_t folder = may_start ? LengthOfFolder(rest) : 0;
    if (folder == 0) {
      result += rest[0];
      rest.remove_prefix(1);
      continue;
    }
    const std::string_view path = rest.substr(0, rest.find_first_of(" \t\n\"'`:)", folder));
    const size_t package = path.rfind("/node_modules/");
    result += path.substr(1 + (package == std::string_view::npos ? path.rfind('/') : package));
    rest.remove_prefix(path.size());
  }
  return result;
}

// The name of a suspect's file may start far above the formatter's own folder.
Finding WithoutFolders(Finding finding) {
  std::vector<CodePlace> places = PlacesFromJson(finding.suspects);
  for (CodePlace& place : places) place.file = Path(place.file).filename();
  finding.suspects = PlacesToJson(places);
  return finding;
}

// The lines around the probe, or all of a short input that has none.
std::string ContextOf(const Case& original) {
  constexpr int kLinesAround = 3;
  const std::string_view text = original.input;
  if (!original.relation->is_ordinary()) return "";
  if (!original.has_twin()) return text.size() <= kLongestContext ? original.input : "";
  size_t begin = std::ranges::mismatch(text, original.twin).in1 - text.begin();
  size_t end = begin;
  const size_t probe = begin;
  for (int line = 0; line <= kLinesAround; ++line) {
    begin = LineStart(text, line == 0 || begin == 0 ? begin : begin - 1);
    end = std::min(text.find('\n', end), text.size() - 1) + 1;
  }
  begin = std::max(begin, probe - std::min(probe, kLongestContext / 2));
  return std::string(text.substr(begin, std::min(end - begin, kLongestContext)));
}

}  // namespace

std::string BugReport(const Reproduction& reproduction, Demonstration shown) {
  for (std::string* command : {&shown.command, &shown.checked_command, &shown.reference_command})
    *command = WithoutLocalPaths(*command);
  // The last runs the target. Those before it write the input.
  if (!shown.own_commands.empty())
    shown.own_commands.back() = WithoutLocalPaths(shown.own_commands.back());
  const Violation violation = shown.violation.value_or(Violation());
  const bool is_shrunk = reproduction.finding && shown.input == reproduction.finding->minimal;
  std::string text = fmt::format(
      "## {}\n\n",
      MarkdownWords(WithoutLocalPaths(is_shrunk ? reproduction.finding->Title() : violation.note)));
  text += fmt::format(
      "- What goes wrong: {}, {}\n- Version: {}\n- Options: {}\n\n", NameOf(violation.oracle),
      MarkdownCode(WithoutLocalPaths(violation.note)),
      MarkdownCode(WithoutLocalPaths(NameBuild(shown.target, shown.version, shown.pin))),
      shown.args.empty() ? "none beyond those in the command"
                         : MarkdownCode(WithoutLocalPaths(ShellQuote(shown.args))));
  const auto add = [&](const std::string& title, const std::string& body,
                       std::string_view language) {
    text +=
        MarkdownSection(title, body.size() > kLongestPlainInput ? Abridged(body) : body, language);
  };
  for (const Panel& panel : PanelsOf(shown))
    add(panel.title, panel.is_source ? panel.text : WithoutLocalPaths(panel.text),
        panel.is_source ? shown.language : "");
  if (const auto contrast = shown.contrast(); contrast && contrast->before != contrast->after)
    add(fmt::format("Diff from the {} to the {}", contrast->before_name, contrast->after_name),
        shown.Diff(), "diff");
  text += MarkdownSection("Command", PlainScript(shown), "sh");
  if (const std::string suspects =
          SuspectsText(WithoutFolders(reproduction.finding.value_or(Finding())), shown.pin);
      !suspects.empty())
    text += MarkdownSection("Where to look: code that sets this input apart from those that pass",
                            suspects, "");
  if (const std::string context = ContextOf(reproduction.input);
      !context.empty() && reproduction.input != shown.input)
    add("The code that it was found in", context, shown.language);
  text += "A fuzzer, fuzzd, found and reduced this input.";
  if (!shown.verdict.validated) text += " No parser of the language has checked that it is valid.";
  return text + "\n";
}

}  // namespace fuzzd
