#include "generators/base/error.h"
#include "service/api/replays.h"
#include "service/cli/client.h"
#include "service/cli/command_line.h"
#include "service/finding/bisect.h"
#include "service/report/listings.h"
#include "service/report/text.h"
#include "service/store/findings.h"
#include "service/system/log.h"
#include "service/target/launchers.h"

namespace fuzzd {
namespace {

struct PinsRequest : Request {
  std::optional<int> keep;
};

Presence TryPin(const PinsRequest& request, const PinRecord& record, const Finding& finding) {
  try {
    Client client(request);
    // The original may fail on an old build for reasons of its own.
    const Reproduction shrunk{.targets = {finding.target},
                              .language = finding.language,
                              .args = finding.args,
                              .input = ReproductionOf(client.db(), finding),
                              .finding = finding};
    return RunReproduction(client.service(), client.db(), shrunk, record.pin.hash).presence;
  } catch (const Error& error) {
    Log("warning: {}", error.what());
    return Presence::kUnknown;
  }
}

std::string NameOf(const PinRecord& record) {
  return NameBuild(record.spec.name, record.pin.version, record.pin.hash);
}

std::string EpisodeText(const Episode& episode, const std::vector<PinRecord>& pins) {
  std::string text = fmt::format("first with the bug: {}, ", NameOf(pins[episode.first_bad]));
  text += episode.last_good ? "after " + NameOf(pins[*episode.last_good])
                            : "which is the oldest pin that could tell";
  return text +
         (episode.first_fixed ? "\nfirst without it: " + NameOf(pins[*episode.first_fixed])
                              : "\nno later pin is without it") +
         "\n";
}

int PinsListCommand(const PinsRequest& request) {
  Client(request).Show("/pins", "",
                       {{"target", request.target.name}, {"all", request.all ? "true" : ""}});
  return kExitPassed;
}

int PinsAddCommand(const PinsRequest& request) {
  const TargetSpec spec =
      WithRealProgram(request.Spec(request.LoadConfig(), Prefer::kConfig), Stop());
  const StateLock lock = StateLock::ForCommand(request.state);
  Database db = Database::OfState(request.state, true);
  const Stop stop;
  std::vector<PinRecord> added;
  for (const std::string& exe : request.operands.empty() ? Strings{""} : request.operands) {
    const auto target = Target::Pinned(exe.empty() ? spec : spec.WithExecutable(exe),
                                       PinStoreOf(request.state), stop);
    RecordBuild(db, *target, PinUse::kHeld);
    added.push_back(RequirePin(db, spec.name, target->pin().hash));
  }
  return PrintListing(request, PinsListing(added));
}

int PinsPruneCommand(const PinsRequest& request) {
  const Config config = request.LoadConfig();
  const StateLock lock = StateLock::ForCommand(request.state);
  Database db = request.OpenState();
  std::vector<PinRecord> pruned;
  db.Transact([&] {
    for (const std::string& name : request.operands) {
      const PinRecord record = RequirePin(db, request.target.name, name);
      MarkPruned(db, record.id);
      pruned.push_back(RequirePin(db, record.spec.name, record.pin.hash));
    }
    for (const std::string& target : request.operands.empty() ? ListTargets(db) : Strings()) {
      if (!request.target.name.empty() && target != request.target.name) continue;
      for (const std::string& hash :
           MarkOldPins(db, target, request.keep.value_or(config.keep_pins), request.all))
        pruned.push_back(RequirePin(db, target, hash));
    }
  });
  PinStoreOf(request.state).KeepOnly(LivePinHashes(db));
  return PrintListing(request, PinsListing(pruned));
}

int BisectCommand(const PinsRequest& request) {
  Database db = request.OpenState();
  const Finding finding = LoadFinding(db, request.operands[0]);
  if (finding.oracle == Oracle::kDrift)
    Fail("drift is a difference between two given builds, and cannot be bisected");
  std::vector<PinRecord> stored = ListPins(db, finding.target);
  std::erase_if(stored, [](const PinRecord& record) { return record.pruned; });
  if (stored.size() < 2)
    Fail("{} has fewer than two pins; add builds with `fuzzctl pins add`", finding.target);
  Strings versions;
  for (const PinRecord& record : stored) versions.push_back(record.pin.version);

  std::vector<PinRecord> pins;
  std::vector<Presence> presences;
  Json tried = Json::array();
  std::vector<Strings> rows;
  for (const size_t index : OrderByVersion(versions)) {
    pins.push_back(stored[index]);
    presences.push_back(TryPin(request, pins.back(), finding));
    constexpr std::array<const char*, 3> kResults = {"passes", "could not tell", "has the bug"};
    rows.push_back({pins.back().pin.ShortHash(), versions[index],
                    kResults[static_cast<size_t>(presences.back())]});
    tried.push_back({{"pin", pins.back().pin.hash},
                     {"version", versions[index]},
                     {"result", rows.back().back()}});
  }
  if (std::ranges::count(presences, Presence::kUnknown) == std::ssize(presences))
    Fail("no pin could be tried");

  const auto pin_at = [&](std::optional<size_t> index) {
    return index ? PinJson(pins[*index]) : Json();
  };
  Json episodes = Json::array();
  std::string text;
  for (const Episode& episode : FindEpisodes(presences)) {
    episodes.push_back({{"last_good", pin_at(episode.last_good)},
                        {"first_bad", pin_at(episode.first_bad)},
                        {"first_fixed", pin_at(episode.first_fixed)}});
    text += EpisodeText(episode, pins);
  }
  Print(request.json
            ? Dump({{"id", finding.id}, {"pins", tried}, {"episodes", episodes}})
            : TextTable(rows) + "\n" + (text.empty() ? "no pin has the bug\n" : Printable(text)));
  return kExitPassed;
}

}  // namespace

void AddPinCommands(CommandLine& line) {
  auto& r = line.NewRequest<PinsRequest>();
  Flags pins = line.Add(r, "pins", PinsListCommand, "List, add or prune kept builds",
                        {"--target NAME", "prune --keep 2"});
  for (Flags list : {pins, line.Add(r, "pins list", PinsListCommand, "List the pins", {"--all"})}) {
    list.TargetName();
    list.Switch("--all", r.all, "Also the pruned ones");
    line.AllowServer(list, {"--target", "--all"});
  }

  Flags add = line.Add(r, "pins add", PinsAddCommand, "Keep builds until they are pruned by hand",
                       {"--target NAME releases/1.0/myfmt releases/1.1/myfmt"});
  add.Operands("PATH", 0, CommandLine::kMany, "Executables [the installed one]");
  add.Target();

  Flags prune =
      line.Add(r, "pins prune", PinsPruneCommand, "Delete the copies of builds", {"--keep 2"});
  prune.Operands("PIN", 0, CommandLine::kMany, "Hashes or versions [all but the latest few]");
  prune.TargetName();
  prune.Value("--keep", r.keep, "N", "How many to keep of each target")->check(CLI::Range(0, 1000));
  prune.Switch("--all", r.all, "Count those that were added by hand too");

  line.Add(r, "bisect", BisectCommand, "Name the first pin with a bug, and the first without",
           {"ID"})
      .Operands("ID", 1, 1, "A finding");
}

}  // namespace fuzzd
