// `PROGRAM --complete WORD...`, which the scripts in deploy/completions call.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "generators/base/text.h"

namespace fuzzd {

// From the name of a flag or an operand, and the words so far, to its possible values.
using Suggester = std::function<Strings(const std::string& name, const Strings& words)>;

// What the last of `words` could become. The shell offers files if there is nothing.
inline Strings Complete(const CLI::App& program, Strings words, const Suggester& suggest) {
  const std::string typed = words.empty() ? "" : words.back();
  if (!words.empty()) words.pop_back();
  if (Contains(words, "--")) return {};
  const CLI::App* app = &program;
  const CLI::Option* waiting = nullptr;
  for (const std::string& word : words) {
    if (std::exchange(waiting, nullptr) != nullptr) continue;
    const CLI::Option* flag = word.starts_with('-') ? app->get_option_no_throw(word) : nullptr;
    if (flag != nullptr && flag->get_items_expected_min() > 0) waiting = flag;
    for (const CLI::App* command : app->get_subcommands({})) {
      if (command->get_name() == word) app = command;
    }
  }

  Strings all;
  if (waiting != nullptr) {
    all = suggest(waiting->get_name(), words);
  } else if (const size_t sign = typed.find('='); typed.starts_with("--") && sign < typed.size()) {
    for (const std::string& value : suggest(typed.substr(0, sign), words))
      all.push_back(typed.substr(0, sign + 1) + value);
  } else if (typed.starts_with('-')) {
    for (const CLI::Option* flag : app->get_options()) {
      for (const std::string& name : flag->get_lnames()) all.push_back("--" + name);
    }
  } else {
    for (const CLI::Option* operand : app->get_options()) {
      if (operand->get_positional()) all = suggest(operand->get_name(), words);
    }
    for (const CLI::App* command : app->get_subcommands({})) all.push_back(command->get_name());
  }
  std::erase_if(all, [&](const std::string& word) { return !word.starts_with(typed); });
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

}  // namespace fuzzd
