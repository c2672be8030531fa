#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "service/system/terminal.h"
#include "service/target/driver.h"
#include "service/target/launcher.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxBatchFiles = 1000;
constexpr size_t kMaxBatchBytes = 2 << 20;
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
      if (batch.size() < kMaxBatchFiles && bytes < kMaxBatchBytes && index + 1 < inputs.size())
        continue;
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
    std::map<size_t, std::set<std::string>> remarks;
    bool seems_crashed = false;
  };

  std::string Name(size_t index) const { return fmt::format("in{:06}{}", index, extension_); }

  Exit Launch(const Indices& batch, const Path& folder) {
    Strings names;
    double weight = 0;
    for (const size_t index : batch) {
      names.push_back(Name(index));
      WriteFile(folder / Name(index), inputs_[index]);
      weight += static_cast<double>(inputs_[index].size()) + kBytesPerFormat;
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
    const Attempt attempt = Try(batch);
    const auto& [whole, named, untouched, changed, remarks, seems_crashed] = attempt;
    RunEachAlone(named);
    // Some programs exit with 0 after refusing a file, and name only the first few that they
    // refuse. So a file that is as it was counts only from a batch in which nothing went wrong.
    const auto passed = [this](size_t index) { return outcomes_[index].ok(); };
    if (whole.ok() && !seems_crashed && std::ranges::all_of(named, passed))
      return LearnChatter(attempt, batch);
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

  // What standard error says of each file that it names, with digits left out.
  static std::map<size_t, std::set<std::string>> Remarks(std::string_view errors) {
    static const Regex kName(R"(\bin(\d{6})\.)");
    static const Regex kDigits(R"(\d+)");
    std::map<size_t, std::set<std::string>> remarks;
    for (const std::string& line : Split(errors, '\n')) {
      for (const std::string& index : kName.Captures(line))
        remarks[std::stoul(index)].insert(kDigits.Replace(line, ""));
    }
    return remarks;
  }

  // Runs one batch, and takes each file's new content as its outcome for now.
  Attempt Try(const Indices& batch) {
    const Scratch scratch;
    Exit exit = Launch(batch, scratch.path());
    exit.err = WithoutTerminalCodes(exit.err);
    Attempt attempt{.remarks = Remarks(exit.err),
                    .seems_crashed = LooksLikeCrash(exit.err, program_.errors)};
    attempt.whole = Outcome::Of(std::move(exit), program_.errors);
    for (const size_t index : batch) {
      const Path file = scratch.path() / Name(index);
      outcomes_[index] = {.output = IsFile(file) ? ReadFile(file) : ""};
      const bool changed = outcomes_[index].output != inputs_[index];
      const auto remarks = attempt.remarks.find(index);
      const bool named =
          remarks != attempt.remarks.end() && !std::ranges::includes(chatter_, remarks->second);
      if (!IsFile(file) || (named && (!changed || !attempt.whole.ok() || attempt.seems_crashed))) {
        attempt.named.push_back(index);
      } else {
        (changed ? attempt.changed : attempt.untouched).push_back(index);
      }
    }
    return attempt;
  }

  // What a program says of every file of a batch in which all went well is only its progress.
  void LearnChatter(const Attempt& attempt, const Indices& batch) {
    std::map<std::string, size_t> counts;
    for (const auto& [index, remarks] : attempt.remarks) {
      for (const std::string& remark : remarks) {
        if (++counts[remark] == batch.size()) chatter_.insert(remark);
      }
    }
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
  std::set<std::string> chatter_;
  // A first guess, which real batches soon outweigh.
  Seconds spent_{0.1};
  double weight_done_ = 20'000;
};

}  // namespace

std::unique_ptr<Driver> MakeBatchDriver(const Program& program, const Stop& stop) {
  return std::make_unique<BatchDriver>(program, stop);
}

}  // namespace fuzzd
