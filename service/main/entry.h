// What both programs do around their work.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <iostream>
#include <sstream>
#include "service/main/completion.h"
#include "service/system/fetch.h"
#include "service/system/log.h"
#include "service/system/stop.h"

namespace fuzzd {

inline constexpr int kExitCouldNotRun = 2;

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
    return status == 0 ? 0 : kExitCouldNotRun;
  } catch (const std::exception& error) {
    Log("{}: {}", app.get_name(), WithoutCredentials(error.what()));
    return kExitCouldNotRun;
  }
}

}  // namespace fuzzd
