#include "service/conformance/fixture.h"

#include <charconv>

namespace fuzzd {

std::string Location::ToString() const {
  return line == 0 ? file.string() : fmt::format("{}:{}", file.string(), line);
}

Location Location::Of(const Error& error, const Path& file) {
  Location place{file};
  const std::string_view message = error.what();
  if (message.starts_with(file.string() + ":"))
    std::from_chars(message.begin() + file.native().size() + 1, message.end(), place.line);
  return place;
}

void Fixture::Read(const std::function<void()>& read) {
  try {
    read();
  } catch (const Error& error) {
    const int line = Location::Of(error, place.file).line;
    faults.push_back({"malformed", error.what(), line == 0 ? place.line : line});
  }
}

}  // namespace fuzzd
