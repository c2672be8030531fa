#include "service/session/session.h"

#include "generators/base/error.h"
#include "service/session/targets.h"
#include "service/triage/recheck.h"

namespace fuzzd {

Session::Session(StateLock lock, const Config& config, const TargetSpec& spec,
                 const std::string& against, Stop& stop, PinUse use)
    : lock_(std::move(lock)),
      config_(config),
      stop_(stop),
      baseline_(config.baseline),
      db_(Database::OfState(state(), true)),
      target_(Target::Pinned(spec, PinStoreOf(state()), stop)),
      against_(PinReference(target_->spec(), against)),
      variants_(*target_, against_.get()) {
  Database& db = db_.alone();
  if (against_) reference_build_ = RecordBuild(db, *against_, PinUse::kOnce).build;
  context_ = RecordBuild(db, *target_, use);
  RecordRules(db, *target_);
  MarkOldPins(db, spec.name, std::max(config.keep_pins, against_ ? 2 : 1), false);
  Strings live = LivePinHashes(db);
  live.push_back(target_->pin().hash);
  if (against_) live.push_back(against_->pin().hash);
  PinStoreOf(state()).KeepOnly(live);
  baseline_.Import(db);
  RefuseEcho(db, context_, *target_, stop);
}

std::unique_ptr<Target> Session::PinReference(const TargetSpec& spec, const std::string& against) {
  if (against.empty()) return nullptr;
  const bool is_program = IsFile(against) || HasText(against, "/") || FindExecutable(against);
  std::unique_ptr<Target> reference =
      is_program ? Target::Pinned(spec.WithExecutable(against), PinStoreOf(state()), stop_)
                 : RestorePin(state(), RequirePin(db_.alone(), spec.name, against), spec.args);
  if (reference->pin().hash == target_->pin().hash) {
    Fail("--against {} is the same build as the target (pin {}), so there is nothing to compare",
         against, target_->pin().ShortHash());
  }
  return reference;
}

}  // namespace fuzzd
