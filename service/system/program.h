// What both programs do around their work.
#pragma once

#include <CLI/CLI.hpp>

#include <functional>
#include <iostream>
#include <sstream>

#include "generators/base/error.h"
#include "generators/base/text.h"
#include "service/system/fetch.h"
#include "service/system/log.h"
#include "service/system/stop.h"

namespace fuzzd {

// From the name of a flag or an operand, and the words so far, to its possible values.
using Suggester = std::function<Strings(const std::string& name, const Strings& words)>;

// For `PROGRAM --complete WORD...`, which the scripts in deploy/completions call.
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

// Parses the arguments and runs `work`. Any error becomes a message and exit status 2.
inline int RunProgram(CLI::App& app, std::vector<std::string> args, const Suggester& suggest,
                      const std::function<int()>& work) {
  try {
    app.set_version_flag("--version", app.get_name() + " " FUZZD_VERSION);
    if (!args.empty() && args[0] == "--complete") {
      for (const std::string& word : Complete(app, {args.begin() + 1, args.end()}, suggest))
        std::cout << Printable(word) << '\n';
      return 0;
    }
    std::ranges::reverse(args);
    app.parse(args);
    Stop::CatchSignals();
    return work();
  } catch (const CLI::ParseError& error) {
    std::ostringstream complaint;  // It quotes the arguments.
    const int status = app.exit(error, std::cout, complaint);
    std::cerr << Printable(WithoutCredentials(complaint.str()));
    return status == 0 ? 0 : kExitError;
  } catch (const std::exception& error) {
    Log("{}: {}", app.get_name(), WithoutCredentials(error.what()));
    return kExitError;
  }
}

}  // namespace fuzzd
