// toml++ as a formatter: parse and print. The harness then parses and prints the output.
#include <fuzzd/harness.h>
#include <toml++/toml.h>

#include <sstream>

static std::optional<std::string> Format(std::string_view text) {
  try {
    std::ostringstream output;
    output << toml::parse(text);
    return output.str();
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

// It prints values, not source: keys are sorted, strings respelled and comments gone.
FUZZD_HARNESS(Format, .language = "toml", .keeps_comments = false, .keeps_meaning = false)
