// nlohmann_json as a formatter: parse and print. The harness then parses and prints the output.
#include <fuzzd/harness.h>

#include <nlohmann/json.hpp>

static std::optional<std::string> Format(std::string_view text) {
  const auto value = nlohmann::ordered_json::parse(text, nullptr, /*allow_exceptions=*/false,
                                                   /*ignore_comments=*/true);
  if (value.is_discarded()) return std::nullopt;
  return value.dump(2);
}

// It prints values, not source: numbers and strings are respelled, and comments gone.
FUZZD_HARNESS(Format, .language = "json", .keeps_comments = false, .keeps_meaning = false)
