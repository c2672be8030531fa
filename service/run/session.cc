#include "service/run/session.h"

#include "generators/base/error.h"
#include "service/finding/echo.h"
#include "service/finding/recheck.h"
#include "service/finding/signing.h"
#include "service/store/hit_results.h"

namespace fuzzd {

Session::Session(StateLock lock, const SessionSettings& settings, const TargetSpec& spec,
                 const std::string& against, Stop& stop, PinUse use)
    : lock_(std::move(lock)),
      settings_(settings),
      stop_(stop),
      baseline_(settings.baseline),
      db_(Database::OfState(state(), true)),
      target_(Target::Pinned(spec, PinStoreOf(state()), stop)) {
  Database& db = db_.alone();
  const auto reference_build =
      against.empty() ? std::nullopt : std::optional(PinReference(against));
  const Target* reference = target_->reference();
  context_ = RecordBuild(db, *target_, use);
  context_.reference = reference_build;
  RecordRules(db, *target_);
  if (context_.reference) ForgetOtherReferences(db, context_);
  MarkOldPins(db, spec.name, std::max(settings.keep_pins, reference != nullptr ? 2 : 1), false);
  Strings live = LivePinHashes(db);
  live.push_back(target_->pin().hash);
  if (reference != nullptr) live.push_back(reference->pin().hash);
  PinStoreOf(state()).KeepOnly(live);
  baseline_.Import(db);
  if (std::unique_ptr<CoverageReader> reader = CoverageReader::For(*target_, stop))
    reach_ = std::make_unique<Reach>(db_, context_, std::move(reader), stop);
  RefuseEcho(db, context_, *target_, stop);
}

std::vector<Rechecked> Session::Recheck(bool all, int jobs) {
  std::vector<Rechecked> results =
      fuzzd::Recheck(db_, context_, *target_, explainer_, all, jobs, stop_);
  SignAgain(jobs);
  for (Rechecked& one : results) one.finding.id = LoadFinding(db_.alone(), one.finding.id).id;
  return results;
}

void Session::SignAgain(int jobs) {
  fuzzd::SignAgain(db_, context_, *target_, jobs, stop_);
  explainer_.Forget();
}

int64_t Session::PinReference(const std::string& against) {
  const TargetSpec& spec = target_->spec();
  const bool is_program = IsFile(against) || HasText(against, "/") || FindExecutable(against);
  std::unique_ptr<Target> reference =
      is_program ? Target::Pinned(spec.WithExecutable(against), PinStoreOf(state()), stop_)
                 : RestorePin(state(), RequirePin(db_.alone(), spec.name, against), spec.args);
  if (reference->pin().hash == target_->pin().hash) {
    Fail<SameBuild>(
        "--against {} is the same build as the target (pin {}), so there is nothing to compare",
        against, target_->pin().ShortHash());
  }
  const int64_t build = RecordBuild(db_.alone(), *reference, PinUse::kOnce).build;
  target_->CompareWith(std::move(reference));
  return build;
}

}  // namespace fuzzd
