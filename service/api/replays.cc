#include "service/api/replays.h"

#include <absl/cleanup/cleanup.h>

#include <array>
#include <semaphore>

#include "service/config/targets.h"
#include "service/finding/by_hand.h"
#include "service/finding/echo.h"
#include "service/report/bug_report.h"
#include "service/report/markdown.h"
#include "service/report/text.h"
#include "service/store/findings.h"
#include "service/system/log.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr int kMostReplays = 2;
constexpr Seconds kReplayTime(60);
constexpr int kCannotReplay = 409;

PinRecord PinOf(Database& db, const std::string& target) {
  std::optional<PinRecord> pin = LatestPin(db, target);
  if (!pin) Fail<NotFound>("no target '{}' has been swept", target);
  return std::move(*pin);
}

TargetSpec SpecToReplay(const Service& service, Database& db, const std::string& name) {
  if (!service.local) return PinOf(db, name).spec;
  TargetChoice choice = service.local->target;
  choice.name = name;
  return ChooseTarget(*service.config(), db, choice, Prefer::kState);
}

// The target's last run may have been narrowed to other languages.
TargetSpec WithLanguagesOf(const Reproduction& reproduction, TargetSpec spec) {
  for (const std::string& language :
       {reproduction.language, reproduction.finding.value_or(Finding()).language}) {
    if (IsProfilePath(spec.languages[0]) || Contains(spec.languages, language) ||
        !Contains(BundledLanguages(), language))
      continue;
    spec.languages.push_back(language);
    spec = spec.With("languages = " + ToTomlList(spec.languages));
  }
  for (const Reproduction& member : reproduction.merged) spec = WithLanguagesOf(member, spec);
  return spec;
}

std::unique_ptr<Target> RestoreFor(const Service& service, const Reproduction& reproduction,
                                   PinRecord record) {
  record.spec = WithLanguagesOf(reproduction, record.spec);
  return RestorePin(service.state, std::move(record), reproduction.args);
}

// The command line takes the build that is installed now, so that a fix shows at once.
std::unique_ptr<Target> BuildToReplay(const Service& service, Database& db,
                                      const Reproduction& reproduction, const Stop& stop) {
  const std::string& name = reproduction.target();
  if (!service.local) return RestoreFor(service, reproduction, PinOf(db, name));
  if (!service.local->pin.empty())
    return RestoreFor(service, reproduction, RequirePin(db, name, service.local->pin));
  const std::optional<PinRecord> kept = LatestPin(db, name);
  const auto is_gone = [](const PinnedFile& file) { return file.kept && !IsFile(file.path); };
  if (service.local->target.exe.empty() && kept && std::ranges::any_of(kept->pin.files, is_gone)) {
    Log("the swept build of {} is no longer installed, so its kept copy is run", name);
    return RestoreFor(service, reproduction, *kept);
  }
  const TargetSpec spec = SpecToReplay(service, db, name).With("driver = 'process'");
  return Target::Surveyed(WithLanguagesOf(reproduction, spec).WithArgs(reproduction.args), stop);
}

// Drift is by default measured against the build that the target was last compared with.
std::unique_ptr<Target> TargetToReplay(const Service& service, Database& db,
                                       const Reproduction& reproduction, const Stop& stop) {
  std::unique_ptr<Target> target = BuildToReplay(service, db, reproduction, stop);
  const std::string against = service.local ? service.local->against : "";
  if (IsFile(against)) {
    target->CompareWith(Target::Surveyed(target->spec().WithExecutable(against), stop));
  } else if (!against.empty()) {
    target->CompareWith(
        RestoreFor(service, reproduction, RequirePin(db, reproduction.target(), against)));
  } else if (reproduction.finding && reproduction.finding->oracle == Oracle::kDrift) {
    const std::optional<PinRecord> record = LatestReference(db, reproduction.target());
    if (!record) Fail("drift needs the build that it is measured against; give --against");
    target->CompareWith(RestoreFor(service, reproduction, *record));
  }
  return target;
}

// Calls `before` once the target is set up.
Demonstration RunWithinLimits(const Service& service, Database& db,
                              const Reproduction& reproduction,
                              const std::function<void(Judges&)>& before) {
  static std::counting_semaphore<kMostReplays> places(kMostReplays);
  if (!places.try_acquire())
    throw Refusal(429, fmt::format("{} replays are running; try again shortly", kMostReplays));
  const absl::Cleanup leave = [] { places.release(); };
  Stop stop;
  if (!service.local) stop.SetDeadline(After(kReplayTime));
  try {
    const std::unique_ptr<Target> target = TargetToReplay(service, db, reproduction, stop);
    Judges judges(*target, stop);
    before(judges);
    return Demonstrate(judges, reproduction);
  } catch (const Stopped&) {
    if (service.local) throw;
    throw Refusal(kCannotReplay, "the replay did not end within " + FormatDuration(kReplayTime));
  } catch (const StorageError&) {
    throw;
  } catch (const Error& error) {
    throw Refusal(kCannotReplay, error.what());
  }
}

Reply ShowReplay(const Service& service, Database& db, const Reproduction& reproduction,
                 const Demonstration& shown, const std::string& format) {
  Reply reply;
  if (format == "json") {
    reply = Reply::OfJson(ReplayJson(db, reproduction, shown));
  } else if (format == "text") {
    reply = Reply::OfText(ReplayText(reproduction, shown, service.local && service.local->colour));
  } else if (format == "diff") {
    reply = Reply::OfText(shown.Diff());
  } else if (shown.presence == Presence::kPresent) {
    reply = Reply::OfText(BugReport(reproduction, shown));
  } else {
    throw Refusal(
        kCannotReplay,
        fmt::format(
            "{} does not reproduce on pin {:.12}{}",
            reproduction.finding ? reproduction.finding->id : shown.label + " is not a hit, and",
            shown.pin, service.local ? "; give the --pin or --exe that has it" : ""));
  }
  constexpr std::array kAnswers = {"false", "unknown", "true"};
  reply.headers["Fuzzd-Reproduces"] = kAnswers[static_cast<size_t>(shown.presence)];
  reply.headers[kExitStatusHeader] = std::to_string(shown.presence == Presence::kGone ? kExitPassed
                                                    : shown.violation ? kExitFindings
                                                                      : kExitError);
  if (reproduction.finding) reply.headers[kFindingsHeader] = reproduction.finding->id;
  return reply;
}

Reply ShowBytes(const Service& service, Database& db, const Reproduction& reproduction,
                const std::string& format) {
  Case shown = reproduction.input;
  if (format.starts_with("minimal")) {
    const Finding& finding = FindingOf(reproduction);
    if (!finding.shrunk && service.local)
      Log("warning: {} is not shrunk yet; `fuzzctl shrink` finishes it", finding.id);
    shown = ReproductionOf(db, finding);
  }
  if (!format.ends_with("twin")) return Reply::OfText(shown.input);
  if (!shown.has_twin()) Fail<NotFound>("this input has no twin");
  return Reply::OfText(shown.twin);
}

}  // namespace

Reproduction FindReproduction(const Service& service, Database& db, const std::string& label,
                              const std::string& target) {
  const auto spec_of = [&](const std::string& name) { return SpecToReplay(service, db, name); };
  LaneSettings settings = service.config()->sweep.settings;
  // A label must not start a command outside the limits on replays.
  if (!service.local) settings.commands.clear();
  return Resolve(db, label, {target, spec_of, service.local.has_value(), settings});
}

const Finding& FindingOf(const Reproduction& reproduction) {
  if (!reproduction.finding)
    Fail<NotFound>("{} is not a hit, so it has no finding", reproduction.label);
  return *reproduction.finding;
}

Demonstration RunReproduction(const Service& service, Database& db,
                              const Reproduction& reproduction) {
  return RunWithinLimits(service, db, reproduction, [](Judges& /*judges*/) {});
}

Reply GetRepro(const Service& service, Database& db, const Call& call) {
  const std::string format = call.Choice(
      "format", {"json", "input", "minimal", "twin", "minimal-twin", "diff", "markdown", "text"});
  std::string label = call.Text("label");
  if (label.empty()) Fail("give a label or a finding's id, as in /repro?label=LABEL");
  // A label's '+' is often sent as it is, and then arrives as a space.
  static const Regex kSpaceInKind(R"((\[[^\[\]]*) ([^\[\]]*\]@[\d,]+$))");
  while (kSpaceInKind.Finds(label)) label = kSpaceInKind.Replace(label, R"(\1+\2)");
  Reproduction reproduction = FindReproduction(service, db, label, call.Text("target"));
  if (Contains(Strings{"input", "minimal", "twin", "minimal-twin"}, format))
    return ShowBytes(service, db, reproduction, format);
  if (format == "markdown" && reproduction.finding) reproduction.by_id = true;
  try {
    return ShowReplay(service, db, reproduction, RunReproduction(service, db, reproduction),
                      format);
  } catch (const Refusal& refusal) {
    if (format != "json" || refusal.status() != kCannotReplay) throw;
    Json json = ReproductionJson(db, reproduction);
    json["replay_error"] = refusal.what();
    return Reply::OfJson(json);
  }
}

Reply PostReplay(const Service& service, Database& db, const Call& call) {
  call.Object({});
  const Finding finding = LoadFinding(db, RootOf(db, call.name));
  const auto record = [&](Judges& judges) {
    const PinRecord pin = RequirePin(db, finding.target, judges.target().pin().hash);
    SharedDatabase own(Database::OfState(service.state, false));
    const RunContext context{.target = finding.target, .build = LatestBuildOf(db, pin)};
    RefuseEcho(db, context, judges.target(), judges.stop());
    Rechecked result =
        ReplayFindings(own, judges, {&finding, 1}, context.build, false, After(kReplayTime / 3))
            .at(0);
    // Only a sweep confirms a finding.
    if (finding.state == State::kUnconfirmed) return;
    db.Transact([&] {
      // A newer build knows better.
      if (PinOf(db, finding.target).id == pin.id) RecordRecheck(db, context, result);
    });
  };
  const Demonstration shown =
      RunWithinLimits(service, db, FindReproduction(service, db, finding.id, ""), record);
  return ShowReplay(service, db, FindReproduction(service, db, finding.id, ""), shown, "json");
}

}  // namespace fuzzd
