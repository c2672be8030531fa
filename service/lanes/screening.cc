#include "service/lanes/screening.h"

#include <algorithm>
#include <deque>
#include <set>

namespace fuzzd {
namespace {

// Halving so few saves nothing.
constexpr size_t kMostToRunAlone = 3;
// If more are left beside the suspects, there may be another that fails among them.
constexpr size_t kMostToRunAgain = 8;
constexpr size_t kNoParent = SIZE_MAX;

class Screener {
 public:
  Screener(Judge& judge, std::span<const Packable> programs)
      : judge_(judge),
        programs_(programs),
        result_{std::vector(programs.size(), Screened::kPasses)} {}

  ScreenedPacks Run(const std::vector<Pack>& packs) && {
    for (const Pack& pack : packs) Add(pack, kNoParent);
    for (size_t done = 0; done < trials_.size();) {
      judge_.stop.Check();
      const size_t end = trials_.size();
      JudgeAll(KeepValid(std::exchange(done, end), end));
    }
    for (const Trial& trial : trials_) {
      if (trial.fails && !trial.is_explained && trial.pack.size() > 1)
        result_.failing_together.push_back(trial.pack);
    }
    return std::move(result_);
  }

 private:
  struct Trial {
    Pack pack;
    size_t parent = kNoParent;
    std::string text;
    bool fails = false;
    bool is_explained = false;  // A part of it fails too.
  };

  void Add(const Pack& pack, size_t parent) {
    if (!pack.empty()) trials_.push_back({pack, parent, JoinPrograms(programs_, pack)});
  }

  void Split(const Pack& pack, size_t parent) {
    const size_t step = pack.size() <= kMostToRunAlone ? 1 : (pack.size() + 1) / 2;
    for (auto begin = pack.begin(); begin != pack.end();) {
      const auto end =
          begin + std::min<ptrdiff_t>(static_cast<ptrdiff_t>(step), pack.end() - begin);
      Add({std::exchange(begin, end), end}, parent);
    }
  }

  std::vector<size_t> KeepValid(size_t begin, size_t end) {
    std::vector<std::string_view> texts;
    for (size_t index = begin; index < end; ++index) texts.push_back(trials_[index].text);
    const std::vector<OutcomePtr> answers =
        judge_.validator ? judge_.validator->Ask(texts) : std::vector<OutcomePtr>();
    std::vector<size_t> valid;
    for (size_t index = begin; index < end; ++index) {
      const Trial& trial = trials_[index];
      if (answers.empty() || answers[index - begin]->ok()) {
        valid.push_back(index);
      } else if (trial.pack.size() == 1) {
        result_.programs[trial.pack[0]] = Screened::kInvalid;
      } else {
        Split(trial.pack, trial.parent);
      }
    }
    return valid;
  }

  void JudgeAll(const std::vector<size_t>& indices) {
    std::vector<Case> cases;
    cases.reserve(indices.size());
    for (const size_t index : indices)
      cases.push_back({.input = std::move(trials_[index].text), .only_screens = true});
    const std::vector<Verdict> verdicts = judge_.Run(cases);
    for (size_t i = 0; i < indices.size(); ++i) {
      if (verdicts[i].passed() && !verdicts[i].reference_failed) continue;
      Trial& trial = trials_[indices[i]];
      trial.fails = !verdicts[i].violations.empty();
      if (trial.fails && trial.parent != kNoParent) trials_[trial.parent].is_explained = true;
      if (trial.pack.size() == 1) {
        result_.programs[trial.pack[0]] = Screened::kSuspect;
      } else {
        Narrow(indices[i], verdicts[i]);
      }
    }
  }

  void Narrow(size_t index, const Verdict& verdict) {
    const Pack& pack = trials_[index].pack;
    std::set<uint32_t> suspects;
    for (const Violation& violation : verdict.violations) {
      for (const Spot& spot : violation.spots) {
        const Pack within = ProgramsAt(programs_, pack, spot.code);
        suspects.insert(within.begin(), within.end());
      }
    }
    if (suspects.empty()) return Split(pack, index);
    Pack rest = pack;
    std::erase_if(rest, [&](uint32_t member) { return suspects.contains(member); });
    for (const uint32_t member : suspects) Add({member}, index);
    if (rest.size() > kMostToRunAgain &&
        std::ranges::any_of(verdict.violations, &Violation::Masks)) {
      Split(rest, index);
    } else {
      Add(rest, index);
    }
  }

  Judge& judge_;
  const std::span<const Packable> programs_;
  std::deque<Trial> trials_;
  ScreenedPacks result_;
};

}  // namespace

ScreenedPacks Screen(Judge& judge, std::span<const Packable> programs,
                     const std::vector<Pack>& packs) {
  return Screener(judge, programs).Run(packs);
}

}  // namespace fuzzd
