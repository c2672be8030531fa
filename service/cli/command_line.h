// fuzzctl's commands. Each file of them declares its own here, and is one name in command_line.cc.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "service/cli/flags.h"

namespace fuzzd {

class CommandLine {
 public:
  static constexpr int kMany = -1;  // Operands.

  explicit CommandLine(CLI::App& app);

  // For the flags of one or more commands to fill.
  template <typename Own>
  Own& NewRequest() {
    return *static_cast<Own*>(requests_.emplace_back(std::make_shared<Own>()).get());
  }

  // `name` is as in "run" or "pins add". `run` returns the exit status, or throws. The examples are
  // what follows the name.
  template <typename Own, typename Wanted>
  Flags Add(Own& request, const std::string& name, int (*run)(const Wanted&),
            const std::string& help, const Strings& examples) {
    return AddCommand({&request, [&request, run] { return run(request); }}, name, help, examples);
  }

  // `options` are those of its flags and operands that a daemon can act on.
  void AllowServer(Flags flags, Strings options);

  // Its operands are paths, which can tell the language of a command after "--".
  void AllowInference(Flags flags) { commands_.at(&flags.app()).infers = true; }

  // After parsing. `command` is what followed "--".
  int Dispatch(const Strings& command);

 private:
  struct Command {
    Request* request = nullptr;
    std::function<int()> run;
    std::optional<Strings> server_options;
    bool infers = false;
  };

  Flags AddCommand(Command command, const std::string& name, const std::string& help,
                   const Strings& examples);

  CLI::App& app_;
  std::vector<std::shared_ptr<Request>> requests_;
  std::map<const CLI::App*, Command> commands_;
  const CLI::App* chosen_ = nullptr;
};

using CommandFile = void(CommandLine& line);

}  // namespace fuzzd
