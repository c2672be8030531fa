// The target while nothing is known of its language: it takes a text or refuses it.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "service/target/target.h"

namespace fuzzd {

// The output, if the input was taken.
using Output = std::optional<std::string>;
using Outputs = std::vector<Output>;
// A formatter, or a grammar that gives back what it can parse.
using Reader = std::function<Outputs(const Strings& inputs)>;

class Formatter {
 public:
  // `file_name` is what the inputs go by.
  Formatter(const TargetSpec& spec, const std::string& file_name, int jobs, Stop& stop);

  // On all threads, and never twice for one input. Throws once it has hung often.
  Outputs Ask(const Strings& inputs);
  Reader reader() {
    return [this](const Strings& inputs) { return Ask(inputs); };
  }
  Outcome RunAlone(std::string_view input) const;

  // Measures its speed on an input that it takes, and starts it in the fastest way from then on.
  void WarmUp(const std::string& input);
  // How many of so many trials it gets. One that is slow to start gets fewer.
  size_t Afford(size_t trials) const;

 private:
  const std::unique_ptr<Target> target_;
  const int jobs_;
  Stop& stop_;
  Program program_;
  std::atomic<int> hangs_ = 0;
  std::map<std::string, Output> answers_;
};

}  // namespace fuzzd
