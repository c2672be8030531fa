// How runtimes tell of a failure. The data file explains each field.
#pragma once

#include <vector>

#include "generators/base/pattern.h"
#include "service/system/files.h"

namespace fuzzd {

struct ErrorFormats {
  Pattern crash;
  Pattern overflow;
  std::vector<Pattern> headlines;
  Pattern prefix;
  Pattern last_words;
  Pattern bare_death;
  std::vector<Pattern> frames;
  Pattern own_frame;
  Pattern innermost_last;

  static Path File() { return ShareDir() / "presets" / "errors" / "formats.toml"; }
  // Read once.
  static const ErrorFormats& Bundled();
};

}  // namespace fuzzd
