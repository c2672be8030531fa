// A formatter of C that is a function in this process.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "service/oracle/judge.h"

namespace fuzzd {

class FakeTarget {
 public:
  // Returns nothing to refuse the input.
  using Format = std::function<std::optional<std::string>(std::string_view)>;

  explicit FakeTarget(Format format, const std::string& pin = "")
      : target(SpecOf(std::move(format)), Pin{.hash = pin}) {}

  // Leaves all as it is, but for each match of the pattern.
  static Format Replacing(const std::string& pattern, const std::string& with) {
    return [regex = Regex(pattern), with](std::string_view text) {
      return regex.Replace(std::string(text), with);
    };
  }

  void CompareWith(Format format, const std::string& pin) {
    target.CompareWith(std::make_unique<Target>(SpecOf(std::move(format)), Pin{.hash = pin}));
  }

  Judge& judge() { return judges.For(*target.languages()[0]); }

  Target target;
  const Stop stop{};
  Judges judges{target, stop};

 private:
  static TargetSpec SpecOf(Format format) {
    TargetSpec spec =
        TargetSpec::Read("fake", Table::Parse("command = ['fake']\nlanguages = ['c']", "a test"));
    spec.function = std::move(format);
    return spec;
  }
};

}  // namespace fuzzd
