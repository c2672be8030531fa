#include <unistd.h>

#include "generators/base/error.h"
#include "service/cli/command_line.h"
#include "service/config/token.h"
#include "service/report/text.h"
#include "service/run/corpus.h"
#include "service/run/state_lock.h"

namespace fuzzd {
namespace {

class Checkup {
 public:
  // `look` returns what it found, and throws if that is bad. Returns whether it passed.
  bool Check(const std::string& name, const std::function<std::string()>& look) {
    try {
      rows_.push_back({"ok", name, look()});
      return true;
    } catch (const Error& error) {
      rows_.push_back({"error", name, error.what()});
      return ok_ = false;
    }
  }
  void Warn(const std::string& name, const std::string& detail) {
    rows_.push_back({"warning", name, detail});
  }

  int Report(const Request& request) const {
    Json checks = Json::array();
    for (const Strings& row : rows_)
      checks.push_back({{"check", row[1]}, {"status", row[0]}, {"detail", row[2]}});
    Print(request.json ? Dump({{"ok", ok_}, {"checks", checks}}) : TextTable(rows_));
    return ok_ ? kExitPassed : kExitError;
  }

 private:
  std::vector<Strings> rows_;
  bool ok_ = true;
};

void CheckState(const Request& request, const Config& config, Checkup& checkup) {
  checkup.Check("state", [&]() -> std::string {
    if (!Database::ExistsIn(request.state))
      return "nothing has been swept in " + request.state + " yet";
    Database db = request.OpenState();
    db.CheckIntegrity();
    return fmt::format("{} is whole, and {} daemon sweeps it", request.state,
                       HasDaemon(request.state) ? "a" : "no");
  });
  checkup.Check("disk", [&] {
    Path folder = Absolute(request.state);
    for (std::error_code ignored; !std::filesystem::exists(folder, ignored);)
      folder = folder.parent_path();
    if (access(folder.c_str(), W_OK) != 0) FailWithErrno("write to", folder);
    const auto free = static_cast<int64_t>(FreeBytes(folder) >> 20);
    if (free < config.daemon.min_free_mb)
      Fail("{} MB are free, and the daemon pauses below {} (min_free_mb)", free,
           config.daemon.min_free_mb);
    return fmt::format("{} MB are free", free);
  });
}

void CheckTarget(const TargetSpec& spec, Checkup& checkup) {
  const Stop stop;
  std::unique_ptr<Target> target;
  const bool found = checkup.Check(spec.name, [&] {
    target = Target::Surveyed(spec, stop);
    return NameBuild(target->pin().files[0].name, target->pin().version, target->pin().hash);
  });
  if (!found) return;
  for (const auto& lang : target->languages()) {
    const std::string name = fmt::format("{} {}", spec.name, lang->language().name());
    const bool works = checkup.Check(name, [&] {
      const Programs& programs = lang->programs(stop);
      if (!programs.of_sample.ok())
        Fail("it fails on a small valid program: {}", OneLine(programs.of_sample.message, 200));
      return fmt::format("formats a sample; the driver is {}", NameOf(programs.formatter.driver));
    });
    if (works && !lang->programs(stop).parsers.validator)
      checkup.Warn(
          name, "no parser of the language is at hand, so tokens and trees decide what is valid");
  }
  checkup.Check(spec.name + " corpus", [&] {
    Strings parts;
    if (!spec.corpus.empty() || spec.remote_corpus.empty())
      parts.push_back(Count(std::ssize(ListCorpus(*target, spec.corpus, stop)),
                            spec.corpus.empty() ? "bundled seed" : "file"));
    for (const RemoteCorpus& corpus : spec.remote_corpus) {
      if (corpus.is_git && !FindExecutable("git")) Fail("cannot find git on PATH");
      parts.push_back(fmt::format("the {} {}", corpus.is_git ? "commit" : "archive",
                                  corpus.hash.substr(0, 12)));
    }
    return Join(parts, ", ");
  });
}

int DoctorCommand(const Request& request) {
  Checkup checkup;
  Config config;
  const bool is_read = checkup.Check("config", [&] {
    config = request.LoadConfig();
    return IsFile(config.file)
               ? fmt::format("{} has {}", config.file.string(),
                             Count(std::ssize(config.targets), "target"))
               : fmt::format("there is no {}, so the defaults hold", config.file.string());
  });
  CheckState(request, config, checkup);
  if (!is_read) return checkup.Report(request);
  checkup.Check("baseline", [&] {
    return Count(std::ssize(Baseline(config.baseline).entries()), "accepted finding");
  });
  if (const Path& file = config.daemon.token_file; !file.empty()) {
    checkup.Check("token", [&] { return Count(std::ssize(ReadToken(file)), "character"); });
  }
  if (request.target.name.empty() && request.target.command.empty()) {
    for (const auto& [name, spec] : config.targets) CheckTarget(spec, checkup);
  } else {
    CheckTarget(request.Spec(config, Prefer::kConfig), checkup);
  }
  return checkup.Report(request);
}

int BackupCommand(const Request& request) {
  if (!Database::ExistsIn(request.state)) Fail("nothing has been swept in {} yet", request.state);
  const Path file = request.operands[0];
  if (std::filesystem::exists(file)) Fail("{} exists; give the name of a new file", file.string());
  request.OpenState().CopyTo(file);
  const uintmax_t bytes = std::filesystem::file_size(file);
  Print(request.json ? Dump({{"file", file}, {"bytes", bytes}})
                     : Printable(fmt::format("wrote {} bytes to {}\n", bytes, file.string())));
  return kExitPassed;
}

}  // namespace

void AddUpkeepCommands(CommandLine& line) {
  auto& r = line.NewRequest<Request>();
  line.Add(r, "backup", BackupCommand, "Copy the database, even during a sweep",
           {"findings.sqlite"})
      .Operands("FILE", 1, 1, "A new file");
  line.Add(r, "doctor", DoctorCommand, "Check the config, the tools and the state",
           {"--target NAME"})
      .Target();
}

}  // namespace fuzzd
