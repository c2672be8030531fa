#include "service/http/replays.h"

#include <absl/cleanup/cleanup.h>

#include <array>
#include <semaphore>

#include "service/report/markdown.h"
#include "service/report/text.h"
#include "service/session/targets.h"
#include "service/store/findings.h"
#include "service/triage/by_hand.h"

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

Reproduction Find(Database& db, std::string label, const std::string& target) {
  if (label.empty()) Fail("give a label or a finding's id, as in /repro?label=LABEL");
  // A label's '+' is often sent as it is, and then arrives as a space.
  static const Pattern kSpaceInKind(R"((\[[^\[\]]*) ([^\[\]]*\]@[\d,]+$))");
  while (kSpaceInKind.Finds(label)) label = kSpaceInKind.Replace(label, R"(\1+\2)");
  return Resolve(db, label,
                 {target, [&](const std::string& name) { return PinOf(db, name).spec; }});
}

// Calls `then` while the target is still set up.
Demonstration Run(const Service& service, Database& db, const Reproduction& reproduction,
                  const std::function<void(Workbench&, const PinRecord&)>& then = {}) {
  static std::counting_semaphore<kMostReplays> places(kMostReplays);
  if (!places.try_acquire())
    throw Refusal(429, fmt::format("{} replays are running; try again shortly", kMostReplays));
  const absl::Cleanup leave = [] { places.release(); };
  Stop stop;
  stop.SetDeadline(After(kReplayTime));
  try {
    const PinRecord pin = PinOf(db, reproduction.target());
    const std::unique_ptr<Target> target = RestorePin(service.state, pin, reproduction.args);
    const std::unique_ptr<Target> reference = RestoreReference(service.state, db, reproduction);
    Variants variants(*target, reference.get());
    Workbench bench(variants, stop);
    if (then) then(bench, pin);
    return Demonstrate(bench, reproduction);
  } catch (const Stopped&) {
    throw Refusal(kCannotReplay, "the replay did not end within " + FormatDuration(kReplayTime));
  } catch (const StorageError&) {
    throw;
  } catch (const Error& error) {
    throw Refusal(kCannotReplay, error.what());
  }
}

Reply Show(Database& db, const Reproduction& reproduction, const Demonstration& shown,
           const std::string& format) {
  Reply reply;
  if (format == "json") {
    reply = Reply::OfJson(ReplayJson(db, reproduction, shown));
  } else if (format == "text") {
    reply = Reply::OfText(ReplayText(reproduction, shown, false));
  } else if (format == "diff") {
    reply = Reply::OfText(shown.Diff());
  } else if (shown.presence == Presence::kPresent) {
    reply = Reply::OfText(BugReport(shown));
  } else {
    throw Refusal(kCannotReplay,
                  fmt::format("{} does not reproduce on the latest pin", shown.label));
  }
  constexpr std::array<const char*, 3> kAnswers = {"false", "unknown", "true"};
  reply.headers["Fuzzd-Reproduces"] = kAnswers[static_cast<size_t>(shown.presence)];
  return reply;
}

Reply ShowBytes(Database& db, const Reproduction& reproduction, const std::string& format) {
  if (format == "input") return Reply::OfText(reproduction.input.input);
  if (format == "twin") {
    if (!reproduction.input.has_twin()) Fail<NotFound>("this input has no twin");
    return Reply::OfText(reproduction.input.twin);
  }
  if (!reproduction.finding)
    Fail<NotFound>("{} is not a hit, so it has no finding", reproduction.label);
  return Reply::OfText(ReproductionOf(db, *reproduction.finding).input);
}

}  // namespace

Reply GetRepro(const Service& service, Database& db, const Call& call) {
  const std::string format =
      call.Choice("format", {"json", "input", "minimal", "twin", "diff", "markdown", "text"});
  Reproduction reproduction = Find(db, call.Text("label"), call.Text("target"));
  if (format == "input" || format == "minimal" || format == "twin")
    return ShowBytes(db, reproduction, format);
  if (format == "markdown" && reproduction.finding) reproduction.by_id = true;
  try {
    return Show(db, reproduction, Run(service, db, reproduction), format);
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
  const Demonstration shown =
      Run(service, db, Find(db, finding.id, ""), [&](Workbench& bench, const PinRecord& pin) {
        SharedDatabase own(Database::OfState(service.state, false));
        const RunContext context{.target = finding.target, .build = LatestBuildOf(db, pin)};
        RefuseEcho(db, context, bench.variants().target(), bench.stop());
        const Presence presence = Replay(own, bench, std::span(&finding, 1)).at(0);
        // Only a sweep confirms a finding.
        if (finding.state == State::kUnconfirmed) return;
        db.Transact([&] {
          if (PinOf(db, finding.target).id != pin.id) return;  // A newer build knows better.
          RecordPresence(db, context, finding.id, presence);
        });
      });
  return Show(db, Find(db, finding.id, ""), shown, "json");
}

}  // namespace fuzzd
