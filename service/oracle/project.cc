#include "service/oracle/project.h"

#include <absl/strings/numbers.h>

#include <algorithm>

#include "generators/base/error.h"
#include "service/oracle/failure.h"
#include "service/system/guardian.h"
#include "service/system/terminal.h"
#include "service/target/command.h"

namespace fuzzd {
namespace {

constexpr std::string_view kOpening = "==> ";
constexpr std::string_view kClosing = " <==";

class Trial {
 public:
  Trial(const Toolkit& tools, Project project, const AskOptions& ask)
      : tools_(tools),
        spec_(tools.dialect.spec()),
        before_(std::move(project)),
        expected_(before_) {
    for (auto& [path, text] : expected_.files) {
      if (!before_.Covers(tools.dialect, path)) continue;
      const OutcomePtr outcome = tools.formatter->AskOne(text, ask);
      if (!outcome->ok()) {
        unparsable_.push_back(path);
        continue;
      }
      changed_ += static_cast<int>(outcome->output != text);
      text = outcome->output;
      if (tools.formatter->AskOne(text, ask)->output != text) unstable_.push_back(path);
    }
  }

  Verdict Run(const Path& keep) && {
    before_.WriteInto(scratch_.path(), spec_.project);
    const Exit exit = Launch();
    const Project after = Look();
    verdict_.first = std::make_shared<Outcome>(Outcome{.output = after.ToText()});
    verdict_.of_twin = std::make_shared<Outcome>(Outcome{.output = expected_.ToText()});
    for (const auto& [path, text] : after.files) CheckFile(path, text);
    // With a wrong file, these would only follow from that.
    if (verdict_.violations.empty()) {
      CheckCount(exit);
      CheckSecondRun(after);
    }
    CheckExit(exit);
    std::erase_if(verdict_.violations, [this](const Violation& one) {
      return !before_.rule.empty() && one.detail != before_.rule;
    });
    if (!keep.empty()) {
      std::filesystem::remove_all(keep);
      MakeFolders(keep);
      std::filesystem::copy(scratch_.path(), keep, std::filesystem::copy_options::recursive);
    }
    return std::move(verdict_);
  }

 private:
  Exit Launch() const {
    const std::optional<Invocation> command =
        Expand(before_.Command(tools_.dialect),
               {&spec_, &tools_.target.pin(), tools_.dialect.FileName(), true});
    if (!command) Fail("{} cannot be run in the project mode '{}'", spec_.name, before_.mode);
    Invocation invocation = *command;
    for (const std::string& path : before_.Paths(tools_.dialect)) invocation.argv.push_back(path);
    Limits limits = tools_.programs.formatter.limits;
    limits.time *= static_cast<double>(before_.files.size() + 1);
    return RunProcess(invocation, "", limits, tools_.stop, scratch_.path());
  }

  Project Look() const {
    Project now = before_;
    for (auto& [path, text] : now.files)
      text = IsFile(scratch_.path() / path) ? ReadFile(scratch_.path() / path)
                                            : "(the file is gone)\n";
    return now;
  }

  void Report(const std::string& detail, const std::string& more) {
    const auto is_same = [&](const Violation& known) { return known.detail == detail; };
    if (std::ranges::any_of(verdict_.violations, is_same)) return;
    verdict_.violations.push_back({.oracle = Oracle::kProject,
                                   .detail = detail,
                                   .note = fmt::format("{}: {}", detail, OneLine(more, 200)),
                                   .detail_names_cause = true});
  }

  void CheckExit(const Exit& exit) {
    const Outcome outcome = Outcome::Of(exit, {});
    if (outcome.ok() || (!unparsable_.empty() && outcome.kind == Outcome::Kind::kRejected)) return;
    Report("it does not exit with 0", ViolationOf(outcome, spec_.errors).note);
  }

  void CheckFile(const std::string& path, const std::string& text) {
    const std::string& was = before_.files.at(path);
    if (text == expected_.files.at(path)) return;
    if (!before_.Covers(tools_.dialect, path)) {
      Report("another file is touched", path);
    } else if (Contains(unparsable_, path)) {
      Report("a file that does not parse is changed", path);
    } else if (HasText(was, "\r\n")) {
      Report("a CRLF file differs from its result on standard input", path);
    } else if (!unparsable_.empty()) {
      Report("a file that does not parse harms another", path);
    } else {
      Report("a file differs from its result on standard input", path);
    }
  }

  void CheckCount(const Exit& exit) {
    if (spec_.project.count.empty() || !unparsable_.empty()) return;
    int reported = 0;
    for (const std::string& number :
         spec_.project.count.Captures(WithoutTerminalCodes(exit.out + "\n" + exit.err))) {
      if (int part = 0; absl::SimpleAtoi(number, &part)) reported += part;
    }
    if (reported != changed_)
      Report("the reported count is wrong",
             fmt::format("it says {}, and changed {}", reported, changed_));
  }

  void CheckSecondRun(const Project& after) {
    Launch();
    for (const auto& [path, text] : Look().files) {
      if (text != after.files.at(path) && !Contains(unstable_, path))
        Report("a second run changes a file", path);
    }
  }

  const Toolkit& tools_;
  const TargetSpec& spec_;
  const Project before_;
  Project expected_;
  Strings unparsable_;
  Strings unstable_;  // On standard input too, which is another lane's finding.
  int changed_ = 0;
  const Scratch scratch_;
  Verdict verdict_;
};

}  // namespace

Project Project::Parse(std::string_view text) {
  const std::string_view head = FirstLine(text);
  const size_t colon = std::min(head.find(':'), head.size());
  Project project{.mode = std::string(head.substr(0, colon)),
                  .rule = std::string(Trim(head.substr(std::min(colon + 1, head.size()))))};
  std::string* file = nullptr;
  for (size_t at = LineEnd(text, 0) + 1; at < text.size();) {
    const std::string_view line = SpanOf(at, LineEnd(text, at)).In(text);
    at += line.size() + 1;
    if (line.starts_with(kOpening) && line.ends_with(kClosing) &&
        line.size() > kOpening.size() + kClosing.size()) {
      const std::string path(SpanOf(kOpening.size(), line.size() - kClosing.size()).In(line));
      if (!StaysInside(path)) Fail("the project's file {} lies outside it", OneLine(path, 100));
      file = &project.files[path];
    } else if (file != nullptr) {
      file->append(line).append("\n");
    }
  }
  return project;
}

std::string Project::ToText() const {
  std::string text = mode + (rule.empty() ? "" : ": " + rule) + "\n";
  for (const auto& [path, bytes] : files)
    text += fmt::format("{}{}{}\n{}", kOpening, path, kClosing, bytes);
  return text;
}

bool Project::Covers(const Dialect& dialect, const std::string& path) const {
  return Contains(dialect.language().profile().extensions, Path(path).extension().native()) &&
         (mode == "no-arguments" || path.starts_with(dialect.spec().project.sources + "/")) &&
         (mode != "files" || !HasText(path, kNotNamed));
}

Strings Project::Command(const Dialect& dialect) const {
  const auto& modes = dialect.spec().project.modes;
  return modes.contains(mode) ? modes.at(mode) : Strings();
}

Strings Project::Paths(const Dialect& dialect) const {
  if (mode == "folder") return {dialect.spec().project.sources};
  Strings paths;
  for (const auto& [path, text] : files) {
    if (mode == "files" && Covers(dialect, path)) paths.push_back(path);
  }
  return paths;
}

void Project::WriteInto(const Path& folder, const ProjectRules& rules) const {
  for (const auto* all : {&rules.manifest, &files}) {
    for (const auto& [path, text] : *all) {
      MakeFolders((folder / path).parent_path());
      WriteFile(folder / path, text);
    }
  }
}

Verdict JudgeProject(const Toolkit& tools, const Case& one, const AskOptions& ask,
                     const Path& keep) {
  Project project = Project::Parse(one.input);
  const auto is_covered = [&](const auto& file) {
    return project.Covers(tools.dialect, file.first);
  };
  if (project.Command(tools.dialect).empty() || std::ranges::none_of(project.files, is_covered))
    return {.skip = Skip::kSeedFails};
  return Trial(tools, std::move(project), ask).Run(keep);
}

}  // namespace fuzzd
