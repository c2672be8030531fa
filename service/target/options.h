// The options that a target declares, and the arguments that set them.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <optional>
#include "generators/base/table.h"

namespace fuzzd {

// A value for each of some options.
using Choice = std::map<std::string, std::string>;

// "quotes=single,width=40", as in labels.
std::string NameOf(const Choice& choice);
Choice ParseChoice(std::string_view text);

using OptionValues = std::map<std::string, Strings>;

class Options {
 public:
  // From a target's `options`, `joined_options` and `merged_options`.
  static Options Read(const Table& target);

  // These options, where one that has `args` takes any value, and any takes its `default`. Not for
  // labels, which anybody who can reach the API may write.
  Options WithAnyValue() const;

  Strings Names() const;
  Strings ValuesOf(const std::string& name) const;
  bool Declares(const Choice& choice) const;
  // Throws NotFound for an option or a value that is not declared.
  Strings ArgsFor(const Choice& choice) const;
  // Those merged into `args`, over which they win. Throws if `args` has the flag of the joined
  // options in a form that cannot take more.
  Strings Apply(const Choice& choice, const Strings& args) const;
  // Those of the named options that bear on the language, with their values.
  OptionValues ValuesIn(const Strings& names, const std::string& language = "") const;
  // The number that `args` give the option, or else its default.
  std::optional<int> NumberIn(const std::string& name, const Strings& args) const;
  // The option that one of its arguments sets, with the value, which need not be a declared one.
  std::optional<std::pair<std::string, std::string>> Recognise(std::string_view word) const;
  // Without those that join them.
  Strings WordsFor(const Choice& choice) const;

 private:
  std::string Merged(const std::string& given, const Strings& words) const;

  std::map<std::string, std::map<std::string, Strings>> args_;  // By option and value.
  std::map<std::string, Strings> templates_;
  std::map<std::string, Strings> languages_;     // Empty for all.
  std::map<std::string, std::string> defaults_;  // The names of the values that need no argument.
  bool takes_any_value_ = false;
  Strings joined_;
  std::vector<std::pair<Regex, std::string>> merged_;
};

}  // namespace fuzzd
