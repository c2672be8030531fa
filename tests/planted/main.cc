// A small formatter with bugs that can be switched on, for fuzzd to find.
//
//   planted [FLAG...]            from standard input to standard output
//   planted [FLAG...] FILE...    in place
//   planted --write [PATH...]    a project's files or folders; see project.h
//
//   --bug=NAME       switch on a bug of bugs.cc or project.cc, or "dump-size", "audit-width" or
//                    "print-nothing"
//   --indent=N       spaces for each level
//   --compact        an option that does nothing, unless a bug needs it
//   --sort           sort each run of `using NAME;`
//   --set=A,B        the same as --A --B, but only once
//   --release=TEXT   what --version prints
//   --flags FILE     more flags, one a line, so that a file or a #! script can stand for a build
//   --worker, --parse, --dump, --trace, --audit, --version
//
// Tests follow a sweep through two variables. $LC_PLANTED_TALLY names a file that grows by a byte
// for each input. With $LC_PLANTED_GATE, a probe makes the file "reached" in that folder, and then
// waits for the file "open".
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <thread>
#include <utility>

#include "tests/planted/bugs.h"
#include "tests/planted/layout.h"
#include "tests/planted/project.h"

namespace planted {
namespace {

constexpr int kExitRejected = 1;
constexpr int kExitUsage = 64;

struct Options {
  Switches on;
  size_t indent = 2;
  std::string release = "1.0";
  std::string mode;
  std::vector<std::string> files;
};

void ReadFlag(const std::string& flag, Options& options) {
  static const Switches kModes = {"--worker", "--write", "--parse",  "--dump",
                                  "--trace",  "--audit", "--version"};
  static const Switches kOtherBugs = {"dump-size", "audit-width", "print-nothing"};
  const std::string value = flag.substr(flag.find('=') + 1);
  if (flag.starts_with("--bug=") &&
      (IsBug(value) || IsProjectBug(value) || kOtherBugs.contains(value))) {
    options.on.insert(value);
  } else if (flag == "--compact" || flag == "--sort") {
    options.on.insert(flag.substr(2));
  } else if (flag.starts_with("--indent=")) {
    options.indent = std::stoul(value);
  } else if (flag.starts_with("--release=")) {
    options.release = value;
  } else if (kModes.contains(flag)) {
    options.mode = flag;
  } else {
    throw std::invalid_argument("unknown flag " + flag);
  }
}

Options ReadOptions(const std::vector<std::string>& args) {
  Options options;
  bool has_set = false;
  for (size_t i = 0; i < args.size(); ++i) {
    if (args[i] == "--flags") {
      std::ifstream file(args.at(++i));
      if (!file) throw std::invalid_argument("cannot read " + args[i]);
      for (std::string line; std::getline(file, line);) {
        if (!line.empty() && line[0] != '#') ReadFlag(line, options);
      }
    } else if (args[i].starts_with("--set=") && !std::exchange(has_set, true)) {
      std::istringstream list(args[i].substr(args[i].find('=') + 1));
      for (std::string item; std::getline(list, item, ',');) ReadFlag("--" + item, options);
    } else if (args[i].starts_with("--")) {
      ReadFlag(args[i], options);
    } else {
      options.files.push_back(args[i]);
    }
  }
  return options;
}

std::string ReadAll(const std::istream& stream) {
  std::ostringstream text;
  text << stream.rdbuf();
  return text.str();
}

void MeetTheTest(const std::string& source) {
  if (const char* tally = std::getenv("LC_PLANTED_TALLY"))
    std::ofstream(tally, std::ios::app) << '.';
  const char* variable = std::getenv("LC_PLANTED_GATE");
  if (variable == nullptr || source.find("fz0") == std::string::npos) return;
  const std::filesystem::path gate = variable;
  std::ofstream(gate / "reached").flush();
  while (!exists(gate / "open")) std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

std::string Format(const std::string& source, const Options& options) {
  MeetTheTest(source);
  if (options.on.contains("print-nothing")) return "";
  return LayOut(ApplyBugs(Parse(source, options.on), options.on), options.indent);
}

// Whether a comment follows `return`, which is what the instruments' bugs need.
bool CommentsOnReturn(const Tokens& tokens) {
  for (size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i].is_comment() && tokens[i - 1].text == "return") return true;
  }
  return false;
}

std::string Dump(const std::string& source, const Options& options) {
  const Tokens tokens = Tokenize(source);
  std::string dump = "(file";
  for (const Token& token : tokens) dump += token.is_comment() ? " comment" : " " + token.text;
  if (options.on.contains("dump-size") && CommentsOnReturn(tokens)) {
    dump += " size=" + std::to_string(source.size());
  }
  return dump + ")\n";
}

// For each comment, the position that it is printed at.
std::string Trace(const std::string& source, const Options& options) {
  const Tokens tokens = ApplyBugs(Tokenize(source), options.on);
  std::string entries;
  for (size_t i = 0, comments = 0; i < tokens.size(); ++i) {
    if (!tokens[i].is_comment()) continue;
    if (!entries.empty()) entries += ", ";
    entries += R"({"name": "attach-comment", "at": )" + std::to_string(comments++) +
               R"(, "choice": )" + std::to_string(i) + "}";
  }
  return R"({"decisions": [)" + entries + "]}\n";
}

std::string Audit(const std::string& source, const Options& options) {
  if (!options.on.contains("audit-width") || !CommentsOnReturn(Tokenize(source))) {
    return R"({"disagreements": []})";
  }
  return R"({"disagreements": [
    {"id": 1, "kind": "width", "message": "measured without its comment"},
    {"id": 2, "kind": "fits", "caused_by": 1},
    {"id": 3, "kind": "indent", "caused_by": 2}]})";
}

void Reply(std::string_view word, std::string_view body) {
  std::cout << word << ' ' << body.size() << '\n' << body << std::flush;
}

void Serve(const Options& options) {
  Reply("ready", "");
  std::string word;
  for (std::streamsize length = 0; std::cin >> word >> length;) {
    std::string source(length, '\0');
    std::cin.ignore().read(source.data(), length);
    try {
      Reply("ok", Format(source, options));
    } catch (const Rejection& rejection) {
      Reply("error", rejection.what());
    }
  }
}

int FormatInPlace(const Options& options) {
  int status = 0;
  for (const std::string& file : options.files) {
    try {
      const std::string output = Format(ReadAll(std::ifstream(file)), options);
      std::ofstream(file) << output;
    } catch (const Rejection& rejection) {
      std::cerr << file << ": " << rejection.what() << '\n';
      status = kExitRejected;
    }
  }
  return status;
}

int Run(const Options& options) {
  if (options.mode == "--version") {
    std::cout << "planted " << options.release << '\n';
  } else if (options.mode == "--worker") {
    Serve(options);
  } else if (options.mode == "--parse") {
    Parse(ReadAll(std::cin), options.on);
  } else if (options.mode == "--write") {
    const auto format = [&](const std::string& source) { return Format(source, options); };
    return WriteProject(options.files, format, options.on) ? 0 : kExitRejected;
  } else if (!options.files.empty()) {
    return FormatInPlace(options);
  } else {
    auto* print = Format;
    if (options.mode == "--dump") print = Dump;
    if (options.mode == "--trace") print = Trace;
    if (options.mode == "--audit") print = Audit;
    std::cout << print(ReadAll(std::cin), options);
  }
  return 0;
}

}  // namespace
}  // namespace planted

int main(int argc, char** argv) {
  try {
    std::ios::sync_with_stdio(false);
    return planted::Run(planted::ReadOptions({argv + 1, argv + argc}));
  } catch (const planted::Rejection& rejection) {
    std::cerr << "<stdin>: " << rejection.what() << '\n';
    return planted::kExitRejected;
  } catch (const std::exception& error) {
    std::cerr << "planted: fatal: " << error.what() << '\n';
    return planted::kExitUsage;
  }
}
