// The kinds of flag that fuzzctl has, and the groups that its commands share.
#pragma once

#include <CLI/CLI.hpp>

#include <string>

#include "generators/random/modules.h"
#include "service/cli/request.h"

namespace fuzzd {

class Flags {
 public:
  Flags(CLI::App& app, Request& request) : app_(app), r_(request) {}

  CLI::App& app() { return app_; }

  template <typename T>
  CLI::Option* Value(const std::string& name, T& value, const std::string& type,
                     const std::string& help) {
    // A repeatable flag takes one value at a time, and leaves the paths after it alone.
    return app_.add_option(name, value, help)->type_name(type)->allow_extra_args(false);
  }
  // A flag that stands for a key of [lane.NAME].
  template <typename T>
  CLI::Option* LaneKey(const std::string& name, const char* lane, const char* key,
                       const std::string& type, const std::string& help) {
    const auto set = [&r = r_, lane, key](const T& value) {
      if constexpr (std::is_same_v<T, Strings>) {
        r.lane_keys[lane] += fmt::format("{} = {}\n", key, ToTomlList(value));
      } else {
        r.lane_keys[lane] += fmt::format("{} = {}\n", key, value);
      }
    };
    return app_.add_option_function<T>(name, set, help)->type_name(type)->allow_extra_args(false);
  }

  CLI::Option* Switch(const std::string& name, bool& value, const std::string& help) {
    return app_.add_flag(name, value, help);
  }
  void Operands(const std::string& name, int least, int most, const std::string& help) {
    app_.add_option(name, r_.operands, help)
        ->type_name("")
        ->expected(least, most)
        ->required(least > 0)
        ->allow_extra_args(most != 1 || least == 0);
  }
  void TargetName() {
    Value("--target", r_.target.name, "NAME", "A preset, or a target of the config");
  }
  void Exe() {
    Value("--exe", r_.target.exe, "PATH", "Run this executable in place of the target's");
  }
  void Target() {
    TargetName();
    Exe();
    Value("--language", r_.target.languages, "NAME",
          "A bundled language, or the path of a profile");
    Value("--arg", r_.target.args, "ARG", "Add an argument, as in --arg=--tab-width=4");
    Value("--exclude", r_.target.exclude, "GLOB", "Leave these files of the corpus out");
    Value("--pin-file", r_.target.pin_files, "PATH", "A file or folder that belongs to the build");
    Value("--pass-env", r_.target.pass_env, "NAME", "Let it see an environment variable");
    Switch("--parser", r_.target.parser, "It prints a syntax tree as JSON, and not source");
    Value("--driver", r_.target.driver, "KIND", "auto, process, batch or worker");
    Value("--timeout", r_.target.timeout, "DURATION",
          "After this, a small input counts as a hang [5s]");
    app_.footer(
        "In place of --target, any formatter, with paths or a language:\n  "
        "[--language NAME] -- COMMAND...\n\n" +
        app_.get_footer());
  }
  void Jobs() {
    Value("-j,--jobs", r_.jobs, "N", "Threads [every core]")->check(CLI::Range(1, 1024));
  }
  void Budget() {
    Value("--for", r_.budget, "DURATION",
          "The budget, such as 45s or 1h30m; a bare number is minutes");
  }
  void Baseline() {
    Value("--baseline", r_.baseline, "FILE", "The accepted findings [fuzzd.baseline]");
  }
  CLI::Option* Broker() {
    FleetSettings& fleet = r_.fleet;
    CLI::Option* url = Value("--nats", fleet.url, "URL", "The broker, as in nats://HOST:4222");
    // As from a variable that is not set.
    url->check([](const std::string& text) { return text.empty() ? "it is empty" : ""; });
    for (CLI::Option* file :
         {Value("--nats-auth", fleet.auth_file, "FILE", "Holds USER:PASSWORD, or a token"),
          Value("--nats-creds", fleet.creds_file, "FILE", "A NATS credentials file"),
          Value("--nats-ca", fleet.ca_file, "FILE", "The certificates to trust"),
          Value("--nats-cert", fleet.cert_file, "FILE", "A client certificate"),
          Value("--nats-key", fleet.key_file, "FILE", "Its key")})
      file->needs(url);
    return url;
  }
  void Summary() {
    Value("--summary", r_.summary, "FILE", "Append a job summary [$GITHUB_STEP_SUMMARY]");
  }
  CLI::Option* Against() {
    return Value("--against", r_.against, "PIN|PATH", "Another build, to report drift from");
  }
  void Programs() {
    Value("--count", r_.count, "K", "How many random modules")->check(CLI::Range(1, INT32_MAX));
    LaneKey<int>("--depth", "random", "depth", "N", "The greatest depth of their trees [20]")
        ->check(CLI::Range(1, kMaxModuleDepth));
    LaneKey<int>("--size", "random", "size", "N", "Their size in tokens, about [150]")
        ->check(CLI::Range(1, kMaxModuleSize));
    const auto no_comments = [&r = r_] { r.lane_keys["random"] += "comment_rate = 0\n"; };
    app_.add_flag_callback("--no-comments", no_comments, "Put no comments into them")
        ->excludes(LaneKey<double>("--comment-rate", "random", "comment_rate", "SHARE",
                                   "The share of their gaps that hold a comment [0.02]")
                       ->check(CLI::Range(0.0, 1.0)));
    LaneKey<Strings>("--construct", "matrix", "constructs", "NAME",
                     "Only the matrix's cells of this construct");
    LaneKey<Strings>("--context", "matrix", "contexts", "NAME", "Only those in this context");
    LaneKey<Strings>("--variant", "matrix", "variants", "NAME",
                     "Only this layout or comment, such as flat or plain");
  }
  void Session() {
    Target();
    Jobs();
    Baseline();
  }

 private:
  CLI::App& app_;
  Request& r_;
};

}  // namespace fuzzd
