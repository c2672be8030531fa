#include "service/config/token.h"

#include <cstdlib>

#include "generators/base/error.h"

namespace fuzzd {
namespace {

constexpr const char* kVariable = "FUZZD_TOKEN";

std::string Checked(std::string_view text, const std::string& source) {
  const std::string_view token = Trim(text.substr(text.starts_with(kBom) ? kBom.size() : 0));
  if (token.empty() || !std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; }))
    Fail("{} must hold the token alone, as one word of printable ASCII", source);
  return std::string(token);
}

}  // namespace

std::string ReadToken(const Path& file) { return Checked(ReadFile(file), file); }

std::string TakeToken(const Path& file) {
  const char* value = std::getenv(kVariable);
  const std::string given = value == nullptr ? "" : value;
  unsetenv(kVariable);
  if (!file.empty()) return ReadToken(file);
  return given.empty() ? "" : Checked(given, kVariable);
}

}  // namespace fuzzd
