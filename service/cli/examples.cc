#include "service/cli/examples.h"

#include <map>

#include "generators/base/error.h"
#include "generators/base/text.h"

namespace fuzzd {

std::string ExamplesOf(const std::string& command) {
  static const std::map<std::string, Strings> kExamples = {
      {"", {"run --target NAME --for 5m src/", "findings", "repro ID"}},
      {"run",
       {"--target NAME --for 5m src/", "--target NAME --exe build/myfmt --against old/myfmt",
        "--language LANGUAGE --for 5m src/ -- ./myfmt --stdin",
        "--lane gaps --seed 1 --for 2m --junit fuzzd.xml"}},
      {"worker", {"--nats tls://broker.example.org --nats-auth worker.auth"}},
      {"recheck", {"--target NAME --exe build/myfmt"}},
      {"check", {"--target NAME src/"}},
      {"shrink", {"--target NAME big.txt -o small.txt", "--for 5m"}},
      {"generate", {"--language LANGUAGE --count 100 --seed 7 -o modules/"}},
      {"init", {"--target NAME", "--language LANGUAGE -- ./myfmt --stdin"}},
      {"status", {"--target NAME", "--server http://127.0.0.1:8471"}},
      {"findings", {"--oracle comment-lost --limit 10", "--by context", "ID --json"}},
      {"repro", {"ID", "ID --exe build/myfmt", "ID --minimal"}},
      {"report", {"ID -o bug.md"}},
      {"promote", {"ID --exe build/myfmt -o tests/fixtures --name comment-after-name"}},
      {"merge", {"ID OTHER-ID"}},
      {"split", {"ID", "ID OTHER-ID"}},
      {"ignore", {"ID --reason 'kept on purpose'", "ID --undo"}},
      {"note", {"ID 'reported upstream'"}},
      {"baseline", {"update --reason 'before 1.0'", "list"}},
      {"baseline list", {"--baseline ci/fuzzd.baseline"}},
      {"baseline update", {"--target NAME --reason 'before 1.0'"}},
      {"baseline add", {"ID --reason 'issue 123'"}},
      {"baseline remove", {"ID"}},
      {"pins", {"--target NAME", "prune --keep 2"}},
      {"pins list", {"--all"}},
      {"pins add", {"--target NAME releases/1.0/myfmt releases/1.1/myfmt"}},
      {"pins prune", {"--keep 2"}},
      {"bisect", {"ID"}},
      {"compare", {"--target NAME --reference OTHER-NAME --floor 0.95 src/"}},
      {"conform", {"--target NAME tests/fixtures docs/", "--filter comments --bless"}},
      {"stop", {"--target NAME --server http://127.0.0.1:8471"}},
      {"backup", {"findings.sqlite"}},
      {"doctor", {"--target NAME"}},
  };
  const Strings& examples = kExamples.at(command);
  std::string text = examples.size() == 1 ? "Example:" : "Examples:";
  for (const std::string& example : examples)
    text += fmt::format("\n  fuzzctl {}{}{}", command, command.empty() ? "" : " ", example);
  return text;
}

}  // namespace fuzzd
