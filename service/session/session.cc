#include "service/session/session.h"

#include "generators/base/error.h"
#include "service/session/targets.h"

namespace fuzzd {

FileLock LockState(const Path& state) {
  MakeFolders(state);
  std::optional<FileLock> lock = FileLock::TryAcquire(state / "lock");
  if (!lock)
    Fail("another sweep is using {}; wait for it to end, or give another --state", state.string());
  return std::move(*lock);
}

Session::Session(const Path& state, const Config& config, const TargetSpec& spec,
                 const std::string& against, Stop& stop)
    : state_(state),
      config_(config),
      stop_(stop),
      baseline_(config.baseline),
      lock_(LockState(state)),
      db_(Database::OfState(state, true)),
      target_(Target::Pinned(spec, PinStoreOf(state), stop)),
      against_(PinReference(spec, against)),
      variants_(*target_, against_.get()) {
  Database& db = db_.alone();
  if (against_) reference_build_ = RecordBuild(db, *against_).build;
  context_ = RecordBuild(db, *target_);
  MarkOldPins(db, spec.name, std::max(config.keep_pins, against_ ? 2 : 1), false);
  PinStoreOf(state).KeepOnly(LivePinHashes(db));
  baseline_.Import(db);
}

std::unique_ptr<Target> Session::PinReference(const TargetSpec& spec, const std::string& against) {
  if (against.empty()) return nullptr;
  const bool is_program = IsFile(against) || HasText(against, "/") || FindExecutable(against);
  std::unique_ptr<Target> reference =
      is_program ? Target::Pinned(spec.WithExecutable(against), PinStoreOf(state_), stop_)
                 : RestorePin(state_, RequirePin(db_.alone(), spec.name, against), spec.args);
  if (reference->pin().hash == target_->pin().hash) {
    Fail("--against {} is the same build as the target (pin {}), so there is nothing to compare",
         against, target_->pin().ShortHash());
  }
  return reference;
}

}  // namespace fuzzd
