#include "service/report/fixture_template.h"

#include <absl/strings/str_replace.h>

#include "service/system/files.h"

namespace fuzzd {
namespace {

using Fillings = std::vector<std::pair<std::string, std::string>>;

// Also those that share one argument, as in "--config=a=1,b=2".
Fillings SettingsIn(const Strings& args) {
  static const Regex kSetting(R"((\w[\w-]*\s*[=:]\s*[^\s,{}=:]+)(?:[\s,}]|$))");
  static const Regex kParts(R"(([\w-]+)\s*[=:]\s*(.*))");
  Fillings settings;
  for (const std::string& setting : kSetting.Captures(Join(args, " "))) {
    const Strings parts = kParts.Groups(setting);
    settings.emplace_back(parts[0], parts[1]);
  }
  return settings;
}

// A line for each setting, and none for arguments that there are not.
std::string WithLinesForArguments(std::string_view text, const Strings& args) {
  Strings lines;
  for (const std::string& line : Split(ReplaceAll(text, "\r\n", "\n"), '\n')) {
    if (HasText(line, "{key}") || HasText(line, "{value}")) {
      for (const auto& [key, value] : SettingsIn(args))
        lines.push_back(absl::StrReplaceAll(line, {{"{key}", key}, {"{value}", value}}));
    } else if (!args.empty() || !HasText(line, "{args}")) {
      lines.push_back(line);
    }
  }
  return Join(lines, "\n");
}

}  // namespace

std::map<std::string, std::string> FillFixtureTemplate(const Table& layout,
                                                       const PromotedCase& one) {
  const Fillings of_path = {{"{name}", one.name}, {"{extension}", one.extension}, {"{id}", one.id}};
  Fillings of_text = {{"{title}", one.title},
                      {"{args}", Join(one.args, " ")},
                      {"{output}", one.output},
                      {"{input}\n", one.input + (one.input.ends_with('\n') ? "" : "\n")},
                      {"{input}", one.input},
                      {"{output}\n", one.output + (one.output.ends_with('\n') ? "" : "\n")}};
  of_text.insert(of_text.end(), of_path.begin(), of_path.end());
  std::map<std::string, std::string> files;
  bool has_input = false;
  for (const std::string& path : layout.Keys()) {
    if (path.empty() || !StaysInside(path))
      layout.Reject(path, "expected a path within the folder of --out");
    const std::string text = layout.String(path);
    has_input |= HasText(text, "{input}");
    files[absl::StrReplaceAll(path, of_path)] =
        absl::StrReplaceAll(WithLinesForArguments(text, one.args), of_text);
  }
  if (!has_input)
    layout.Reject("", "expected a quoted path, and as its value a text with {input} in it");
  return files;
}

}  // namespace fuzzd
