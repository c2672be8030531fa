#include "service/target/batch_driver.h"

#include <utility>

#include "generators/base/error.h"
#include "service/target/launcher.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxFiles = 1000;
constexpr size_t kMaxBytes = 2 << 20;
// What opening a file costs a formatter, in bytes of source.
constexpr size_t kBytesPerFile = 500;
// A batch may take this many times as long as earlier ones did for their size.
constexpr double kPatience = 8;

class BatchDriver : public Driver {
 public:
  BatchDriver(const Program& program, const Stop& stop)
      : program_(program),
        stop_(stop),
        extension_(Path(program.file_name).extension()),
        launcher_(program.batch.value_or(Invocation()), program.forks, stop) {}

  void Refresh() override {
    launcher_.Restart();
    alone_.reset();
  }

  std::vector<Outcome> Run(std::span<const std::string_view> inputs, Seconds time) override {
    inputs_ = inputs;
    time_ = time;
    outcomes_.assign(inputs.size(), {});
    Indices batch;
    for (size_t index = 0, bytes = 0; index < inputs.size(); ++index) {
      batch.push_back(index);
      bytes += inputs[index].size();
      if (batch.size() < kMaxFiles && bytes < kMaxBytes && index + 1 < inputs.size()) continue;
      Settle(std::exchange(batch, {}));
      bytes = 0;
    }
    return std::move(outcomes_);
  }

 private:
  using Indices = std::vector<size_t>;

  struct Attempt {
    Outcome whole;
    Indices named;      // The program complained of these.
    Indices untouched;  // It may not have reached these.
    Indices changed;
  };

  std::string Name(size_t index) const { return fmt::format("in{:06}{}", index, extension_); }

  Exit Launch(const Indices& batch, const Path& folder) {
    Strings names;
    double weight = 0;
    for (const size_t index : batch) {
      names.push_back(Name(index));
      WriteFile(folder / Name(index), inputs_[index]);
      weight += static_cast<double>(inputs_[index].size() + kBytesPerFile);
    }
    Limits limits = program_.limits;
    limits.time = time_ + kPatience * spent_ * weight / weight_done_;
    const Clock::time_point start = Clock::now();
    Exit exit = launcher_.Run(names, "", limits, folder);
    if (exit.reason == Exit::Reason::kExited) {
      spent_ += Since(start);
      weight_done_ += weight;
    }
    return exit;
  }

  void Settle(const Indices& batch) {
    if (batch.size() <= 1) {
      RunEachAlone(batch);
      return;
    }
    const auto [whole, named, untouched, changed] = Try(batch);
    RunEachAlone(named);
    if (whole.kind == Outcome::Kind::kHung) {
      SettleAfterTimeout(untouched);
    } else {
      SettlePart(untouched, batch);
    }
    // A process that died may have left any file half written. One that chose to exit had finished
    // them, but if no other file explains its failure, one of these does.
    const bool explained = !named.empty() || !untouched.empty();
    if (!whole.ok() && !(whole.orderly && explained)) SettlePart(changed, batch);
  }

  void SettlePart(const Indices& part, const Indices& batch) {
    const auto middle = part.begin() + (part.size() < batch.size() ? 0 : std::ssize(part) / 2);
    Settle({part.begin(), middle});
    Settle({middle, part.end()});
  }

  // Runs one batch, and takes each file's new content as its outcome for now.
  Attempt Try(const Indices& batch) {
    static const Pattern kName(R"(\bin(\d{6})\.)");
    const Scratch scratch;
    Exit exit = Launch(batch, scratch.path());
    const Strings mentioned = exit.ok() ? Strings() : kName.Captures(exit.err);
    Attempt attempt{Outcome::Of(std::move(exit), program_.errors)};
    const bool reached_all =
        attempt.whole.ok() || (program_.batch_keeps_going && !mentioned.empty() &&
                               attempt.whole.kind == Outcome::Kind::kRejected);
    for (const size_t index : batch) {
      const Path file = scratch.path() / Name(index);
      outcomes_[index] = {.output = IsFile(file) ? ReadFile(file) : ""};
      if (!IsFile(file) || Contains(mentioned, fmt::format("{:06}", index))) {
        attempt.named.push_back(index);
      } else if (outcomes_[index].output != inputs_[index]) {
        attempt.changed.push_back(index);
      } else if (!reached_all) {
        attempt.untouched.push_back(index);
      }
    }
    return attempt;
  }

  // Halving would wait out the limit at every step, so files run alone until the hang shows.
  void SettleAfterTimeout(const Indices& unknown) {
    for (auto index = unknown.begin(); index != unknown.end(); ++index) {
      RunEachAlone({*index});
      if (outcomes_[*index].kind != Outcome::Kind::kHung) continue;
      Settle({index + 1, unknown.end()});
      return;
    }
    spent_ *= 2;  // Nothing hangs: the batch was only slower than expected.
  }

  void RunEachAlone(const Indices& batch) {
    for (const size_t index : batch) {
      if (!alone_) alone_ = MakeDriver(DriverKind::kProcess, program_, stop_);
      outcomes_[index] = std::move(alone_->Run(inputs_.subspan(index, 1), time_)[0]);
    }
  }

  const Program& program_;
  const Stop& stop_;
  const std::string extension_;
  Launcher launcher_;
  std::unique_ptr<Driver> alone_;
  std::span<const std::string_view> inputs_;
  Seconds time_{};
  std::vector<Outcome> outcomes_;
  // A first guess, which real batches soon outweigh.
  Seconds spent_{0.1};
  double weight_done_ = 20'000;
};

}  // namespace

std::unique_ptr<Driver> MakeBatchDriver(const Program& program, const Stop& stop) {
  return std::make_unique<BatchDriver>(program, stop);
}

}  // namespace fuzzd
