// How runtimes tell of a failure. The data file explains each field.
#pragma once

#include <vector>

#include "generators/base/regex.h"
#include "service/system/files.h"

namespace fuzzd {

struct ErrorFormats {
  Regex crash;
  Regex overflow;
  std::vector<Regex> headlines;
  Regex prefix;
  Regex last_words;
  Regex bare_death;
  std::vector<Regex> frames;
  Regex own_frame;
  Regex innermost_last;
  std::vector<Regex> places;

  static Path File() { return ShareDir() / "presets" / "errors" / "formats.toml"; }
  // Read once.
  static const ErrorFormats& Bundled();
};

}  // namespace fuzzd
