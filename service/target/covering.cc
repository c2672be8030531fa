#include "service/target/covering.h"

#include <algorithm>
#include <tuple>

#include "generators/base/hash.h"

namespace fuzzd {
namespace {

constexpr size_t kMostOptionsPerChoice = 8;

class Covering {
 public:
  explicit Covering(const OptionValues& options)
      : most_(std::clamp<size_t>((options.size() + 1) / 2, 2, kMostOptionsPerChoice)) {
    for (const auto& [name, values] : options) {
      const size_t option = values_.size();
      for (const std::string& value : values) values_.push_back({name, value, option});
    }
    for (Value& one : values_) {
      for (const Value& other : values_) one.wants.push_back(one.option != other.option);
      one.wanted = std::ranges::count(one.wants, true);
    }
  }

  bool lacks_values() const { return std::ranges::count(values_, 0, &Value::uses) > 0; }
  bool lacks_pairs() const { return std::ranges::any_of(values_, &Value::wanted); }

  // Greedily: a value that is new, or else the one that makes the most new pairs with those chosen.
  Choice Next() {
    ++rounds_;
    std::vector<size_t> chosen;
    while (chosen.size() < most_) {
      std::optional<size_t> best;
      Rank best_rank;
      for (size_t index = 0; index < values_.size(); ++index) {
        const std::optional<Rank> rank = RankOf(index, chosen);
        if (rank && (!best || *rank > best_rank))
          std::tie(best, best_rank) = std::pair(index, *rank);
      }
      if (!best) break;
      Add(*best, chosen);
    }
    Choice choice;
    for (const size_t index : chosen) choice[values_[index].name] = values_[index].value;
    return choice;
  }

 private:
  struct Value {
    std::string name;
    std::string value;
    size_t option = 0;
    std::vector<bool> wants;  // The values that it has yet to be with.
    int64_t wanted = 0;
    int uses = 0;
  };
  using Rank = std::tuple<bool, int64_t, int64_t, uint64_t>;

  // Empty if it cannot be added, or would add nothing.
  std::optional<Rank> RankOf(size_t index, const std::vector<size_t>& chosen) const {
    const Value& one = values_[index];
    int64_t pairs = 0;
    for (const size_t other : chosen) {
      if (values_[other].option == one.option) return std::nullopt;
      pairs += static_cast<int>(one.wants[other]);
    }
    if (one.uses > 0 && (chosen.empty() ? one.wanted : pairs) == 0) return std::nullopt;
    return Rank(one.uses == 0, pairs, one.wanted, Mix(rounds_, index));
  }

  void Add(size_t index, std::vector<size_t>& chosen) {
    for (const size_t other : chosen) {
      if (!values_[index].wants[other]) continue;
      values_[index].wants[other] = values_[other].wants[index] = false;
      --values_[index].wanted;
      --values_[other].wanted;
    }
    ++values_[index].uses;
    chosen.push_back(index);
  }

  const size_t most_;
  std::vector<Value> values_;
  uint64_t rounds_ = 0;
};

std::vector<Choice> Cover(const OptionValues& options, bool pairs) {
  Covering covering(options);
  std::vector<Choice> choices;
  while (covering.lacks_values() || (pairs && covering.lacks_pairs()))
    choices.push_back(covering.Next());
  return choices;
}

}  // namespace

std::vector<Choice> CoverValues(const OptionValues& options) { return Cover(options, false); }

std::vector<Choice> CoverPairs(const OptionValues& options) { return Cover(options, true); }

}  // namespace fuzzd
