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

TargetSpec SpecByName(const Service& service, Database& db, const std::string& name,
                      Prefer prefer) {
  TargetChoice choice = service.local ? service.local->target : TargetChoice();
  choice.name = name;
  return ChooseTarget(*service.config(), db, choice, prefer);
}

TargetSpec SpecToReplay(const Service& service, Database& db, const std::string& name) {
  // A client cannot have a preset run that was never swept here.
  if (!service.local) PinOf(db, name);
  return SpecByName(service, db, name, Prefer::kState);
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

// Takes the build that is installed now, so that a fix shows at once.
std::unique_ptr<Target> BuildToReplay(const Service& service, Database& db,
                                      const Reproduction& reproduction, const std::string& pin,
                                      const Stop& stop) {
  const std::string& name = reproduction.target();
  if (!pin.empty()) return RestoreFor(service, reproduction, RequirePin(db, name, pin));
  const auto installed = [&](const TargetSpec& spec) {
    return Target::Surveyed(
        WithLanguagesOf(reproduction, spec.With("driver = 'process'")).WithArgs(reproduction.args),
        stop);
  };
  std::string why_not;
  try {
    return installed(SpecToReplay(service, db, name));
  } catch (const Error& error) {
    if (!LatestPin(db, name) || (service.local && !service.local->target.exe.empty())) throw;
    why_not = error.what();
  }
  try {
    std::unique_ptr<Target> kept = RestoreFor(service, reproduction, PinOf(db, name));
    if (service.local)
      Log("the swept build of {} is no longer installed, so its kept copy is run", name);
    return kept;
  } catch (const Error&) {
    why_not += ", and no copy of the swept build is kept";
  }
  // A backup may have been restored on a machine that has the formatter in another place.
  try {
    return installed(SpecByName(service, db, name, Prefer::kConfig));
  } catch (const Error&) {
    Fail("{}", why_not);
  }
}

// Drift is by default measured against the build that the target was last compared with.
std::unique_ptr<Target> TargetToReplay(const Service& service, Database& db,
                                       const Reproduction& reproduction, const std::string& pin,
                                       const Stop& stop) {
  std::unique_ptr<Target> target = BuildToReplay(service, db, reproduction, pin, stop);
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

Demonstration RunWithinLimits(const Service& service, Database& db,
                              const Reproduction& reproduction, const std::string& pin,
                              const std::function<Demonstration(Judges&)>& demonstrate) {
  static std::counting_semaphore<kMostReplays> places(kMostReplays);
  if (!places.try_acquire())
    throw Refusal(429, fmt::format("{} replays are running; try again shortly", kMostReplays));
  const absl::Cleanup leave = [] { places.release(); };
  Stop stop;
  if (!service.local) stop.SetDeadline(After(kReplayTime));
  try {
    const std::unique_ptr<Target> target = TargetToReplay(service, db, reproduction, pin, stop);
    Judges judges(*target, stop);
    return demonstrate(judges);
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

// Replays all of its hits, and stores the result. Returns what they showed.
Presence RecheckOne(const Service& service, Database& db, Judges& judges, const Finding& finding) {
  const Target& target = judges.target();
  const int64_t latest = PinOf(db, finding.target).id;
  const RunContext context{.target = finding.target, .build = BuildOfReplay(db, target)};
  RefuseEcho(db, context, target, judges.stop());
  SharedDatabase own(Database::OfState(service.state, false));
  Rechecked result =
      ReplayFindings(own, judges, {&finding, 1}, context.build, false, After(kReplayTime / 3))
          .at(0);
  const Presence presence = result.presence;
  // A kept copy may be older than the build that last decided.
  if (target.pin().is_kept_copy()) return presence;
  db.Transact([&] {
    // Only a sweep confirms a finding, and one that has taken up a newer build meanwhile knows
    // better.
    const PinRecord now = PinOf(db, finding.target);
    if (finding.state != State::kUnconfirmed &&
        (now.id == latest || now.pin.hash == target.pin().hash))
      RecordRecheck(db, context, result);
  });
  return presence;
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
                              const Reproduction& reproduction, const std::string& pin) {
  return RunWithinLimits(service, db, reproduction, pin,
                         [&](Judges& judges) { return Demonstrate(judges, reproduction); });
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
    return ShowReplay(service, db, reproduction,
                      RunReproduction(service, db, reproduction, call.Text("pin")), format);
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
  Reproduction reproduction = FindReproduction(service, db, finding.id, "");
  const Demonstration shown = RunWithinLimits(service, db, reproduction, "", [&](Judges& judges) {
    const Presence presence = RecheckOne(service, db, judges, finding);
    // That has found the input that still fails, if the shrunk one does not.
    reproduction = FindReproduction(service, db, finding.id, "");
    Demonstration first = Demonstrate(judges, reproduction);
    if (first.presence == Presence::kGone && presence != Presence::kGone)
      first.presence = Presence::kUnknown;
    return first;
  });
  return ShowReplay(service, db, reproduction, shown, "json");
}

}  // namespace fuzzd
